"""A case's masked sides with all that they are weighed against, and the ratio that this gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from posnoise_core.analysis.verify.other_writers import Reference
from posnoise_core.calibration.calibrator import Calibrator, Ratio
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in import ONE_KIND, UNNAMED, CaseScore, NamedKinds, Profile
from posnoise_core.methods.contract import TWO_KINDS, Circumstances, Lengths
from posnoise_core.methods.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Comparison:
    reference: Reference
    sides: tuple[Profile, Profile]
    named: NamedKinds = UNNAMED
    rival_profiles: Sequence[Profile] = ()

    @property
    def model(self) -> Model:
        return self.reference.model

    @property
    def questioned(self) -> Tokens:
        return self.sides[0].tokens

    @property
    def known(self) -> Tokens:
        return self.sides[1].tokens

    @cached_property
    def score(self) -> CaseScore:
        """Other writers, and a population's line, hold only within one kind."""
        scorer, others = self.model.scorer, [*self.reference.profiles, *self.rival_profiles]
        alone = scorer.score_case(*self.sides, (), self.named)
        assert alone.circumstances
        if alone.circumstances.stratum == TWO_KINDS or not (others or self.model.population_size):
            return alone
        # A population says more of its kind than a name does, and was calibrated without one.
        named = ONE_KIND if self.model.population_size else self.named
        return replace(scorer.score_case(*self.sides, others, named), kinds=alone.kinds)

    @property
    def circumstances(self) -> Circumstances:
        assert self.score.circumstances
        return self.score.circumstances

    @property
    def is_across_kinds(self) -> bool:
        return self.circumstances.stratum == TWO_KINDS

    @cached_property
    def calibrator(self) -> Calibrator:
        """A saved population's line holds only within one kind."""
        own = self.model.calibrator
        return own.general if self.is_across_kinds else own

    @cached_property
    def ratio(self) -> Ratio:
        return self.calibrator.ratio(self.score)

    @cached_property
    def validation(self) -> Validation:
        """The validation cases that are most like this one."""
        return self.calibrator.cases_like(self.circumstances)

    @property
    def population_size(self) -> int:
        """How many of the user's authors calibrated the ratio."""
        return 0 if self.is_across_kinds else self.model.population_size

    @property
    def reference_authors(self) -> int:
        return min(self.score.others_used, len(self.reference.profiles))

    @property
    def rivals(self) -> int:
        """How many other candidates served as other writers."""
        return self.score.others_used - self.reference_authors

    @property
    def lengths(self) -> Lengths:
        """The tokens in one segment of each side. All but long cases have just one."""
        return Lengths(*(int(size) for size in self.circumstances[:2]))

    def of_parts(self, questioned: Tokens, known: Tokens) -> "Comparison":
        """Return the comparison of other tokens, with the same model, writers and named kinds."""
        return replace(self, sides=(Profile(questioned), Profile(known)))
