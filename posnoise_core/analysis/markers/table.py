"""The markers of a questioned text and of one or more writers, with their counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from math import log1p
from typing import TypedDict

from posnoise_core.analysis.markers import by_chance
from posnoise_core.analysis.markers.finding import Side, rare_phrases, variants_used
from posnoise_core.analysis.markers.forms import PHRASE_WORDS, Form, FormKind, Prose, Variants
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import Scorer
from posnoise_core.methods.learning import Floats

MOST_MARKERS = 40
MOST_COLUMNS = 5
"""The markers are chosen for so many writers. Any more are only counted."""
_MOST_PHRASES, _EXAMPLES = 6, 2


class Marker(TypedDict):
    form: str
    kind: str
    counts: list[int]
    """In the questioned text, and then in each writer's texts."""
    prefers: list[tuple[str, int] | None]
    """For each of those, the way of writing it that they use most, and how often."""
    other_writers: int
    """How many of them use it."""


class Markers(TypedDict):
    """As JSON can hold it."""

    writers: list[str]
    listed: list[Marker]
    unlisted: int
    other_writers: int
    in_questioned: int
    shared: list[int]
    """How many of the questioned text's markers each writer has, listed or not."""
    by_chance: list[list[int]]
    """The same for a stranger with as much text: typically, and at most in nine cases of ten."""


class QuestionedMarkers:
    """They come from the questioned text alone, so every writer has the same chance."""

    def __init__(self, side: Side, scorer: Scorer, language: Language) -> None:
        self.variants, self._phrases = variants_used(side, language), rare_phrases(side, scorer)
        ways = chain.from_iterable(self.variants)
        self.forms = [form for form in ways if form.is_marker and side.prose.count(form)]
        self._phrases = [one for one in self._phrases if side.prose.count(one.form)]

    def shared_with(self, writer: Prose) -> list[Form]:
        """Return those that the writer uses too. Phrases that overlap count once."""
        shared, free_from = [form for form in self.forms if writer.count(form)], 0
        for form, place in self._phrases:
            if place >= free_from and writer.count(form):
                shared.append(form)
                free_from = place + PHRASE_WORDS
        return shared

    def terms_with(self, writer: Prose) -> Floats:
        return by_chance.terms(len(self.forms), len(self._phrases), writer.words)


def markers(
    questioned: Side,
    writers: Sequence[Side],
    others: Sequence[Prose],
    scorer: Scorer,
    language: Language,
) -> Markers:
    """Return the most telling matches and differences. Give the likeliest writer first."""
    own, searched = QuestionedMarkers(questioned, scorer, language), writers[:MOST_COLUMNS]
    sides = [questioned.prose, *(writer.prose for writer in writers)]
    shared = [own.shared_with(prose) for prose in sides[1:]]
    phrases = {
        f: None for some in shared[: len(searched)] for f in some if f.kind == FormKind.PHRASE
    }
    found = chain(own.variants, *(variants_used(writer, language) for writer in searched))
    ways_of = {form: ways for ways in (*found, *((f,) for f in phrases)) for form in ways}
    leading = sides[: len(searched) + 1]
    forms = [f for f in ways_of if f.is_marker and any(side.count(f) for side in leading)]

    def users(form: Form) -> int:
        return sum(bool(other.count(form)) for other in others)

    chosen = _chosen(
        {f: ways_of[f] for f in forms}, leading, {f: users(f) / (len(others) + 1) for f in forms}
    )
    return Markers(
        writers=[prose.name for prose in sides[1:]],
        listed=[
            Marker(
                form=_name(form, leading),
                kind=form.kind.value,
                counts=[side.count(form) for side in sides],
                prefers=[_preferred(ways_of[form], side, leading) for side in sides],
                other_writers=users(form),
            )
            for form in chosen
        ],
        unlisted=len(forms) - len(chosen),
        other_writers=len(others),
        in_questioned=len(own.forms),
        shared=list(map(len, shared)),
        by_chance=[by_chance.shared_by_strangers(own.terms_with(p), language) for p in sides[1:]],
    )


def _chosen(
    ways_of: dict[Form, Variants], sides: Sequence[Prose], share_of_others: dict[Form, float]
) -> list[Form]:
    """Take matches and differences by turns, so that neither crowds the other out."""
    questioned, *writers = sides

    def is_shared(form: Form) -> bool:
        return bool(questioned.count(form) and any(writer.count(form) for writer in writers))

    def weight_of_match(form: Form) -> tuple[bool, float]:
        uses = min(questioned.count(form), max(writer.count(form) for writer in writers))
        holders = sum(bool(writer.count(form)) for writer in writers)
        rarity = 2 * (1 - share_of_others[form]) + 1 / holders
        return form.kind != FormKind.PHRASE, rarity + log1p(uses)

    def weight_of_difference(form: Form) -> float:
        """Return how many uses the side that lacks it would have had, at the other's habit."""
        user = questioned if questioned.count(form) else max(writers, key=lambda w: w.count(form))
        lacking = writers[0] if user is questioned else questioned
        expected = user.count(form) * min(1, lacking.words / max(1, user.words))
        chances = sum(map(lacking.count, ways_of[form]))
        share = user.count(form) / sum(map(user.count, ways_of[form]))
        return max(expected, 2 * min(user.count(form), chances * share))

    matches = sorted(filter(is_shared, ways_of), key=weight_of_match, reverse=True)
    phrases = [form for form in matches if form.kind == FormKind.PHRASE]
    matches = matches[: len(matches) - max(0, len(phrases) - _MOST_PHRASES)]
    differing = (f for f in ways_of if not is_shared(f) and weight_of_difference(f) >= 1)
    differences = sorted(differing, key=weight_of_difference, reverse=True)
    taken = set(list(_by_turns(matches, differences))[:MOST_MARKERS])
    return [form for form in (*matches, *differences) if form in taken]


def _by_turns(first: Sequence[Form], second: Sequence[Form]) -> Iterator[Form]:
    return (form for pair in zip_longest(first, second) for form in pair if form)


def _preferred(ways: Variants, side: Prose, named_by: Sequence[Prose]) -> tuple[str, int] | None:
    most = max(ways, key=side.count)
    return (_name(most, named_by), side.count(most)) if len(ways) > 1 and side.count(most) else None


def _name(form: Form, sides: Sequence[Prose]) -> str:
    """Return its name. An ending is named by the words that have it here."""
    if form.kind != FormKind.VARIANT or form.needle:
        return form.name
    words = Counter(use.lower() for side in sides for use in side.uses(form))
    examples = ", ".join(word for word, _ in words.most_common(_EXAMPLES))
    return examples if len(words) == 1 else f"{form.name} ({examples})" if words else form.name
