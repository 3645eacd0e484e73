"""The built-in scorer as a method, so that experiments can run it beside the published ones."""

from dataclasses import dataclass

from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.contract import Method, Profiles, Score
from posnoise_core.methods.masked_case import LeastWords
from posnoise_core.methods.passage import Passage


@dataclass(frozen=True, eq=False)
class BuiltIn(Method[Profile]):
    name = "built-in"
    label = "Built-in ratio"
    idea = "Both sides depart from the usual in the same ways, and at the same rates."
    least_words = LeastWords(100, 100)
    reads_tags = True

    scorer: Scorer

    @staticmethod
    def profile(passage: Passage) -> Profile:
        assert passage.tokens is not None, "the Masker needs with_tags"
        return Profile(passage.tokens)

    def compare(self, profiles: Profiles[Profile], seed: int = 0) -> Score:
        return self.scorer.score_case(profiles.questioned, profiles.known)
