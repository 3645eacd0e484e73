"""How much topic a masking leaks: the POSNoise paper's Figure 2."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.files import Files
from posnoise_core.intake.readers.tables import rows_with
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.passage import tokenise
from posnoise_core.plurals import counted
from posnoise_core.progress import Progress, between, silent, tracked

CONTROL = "Function words only"
_FUNCTION_WORDS = ("conjunction", "determiner", "preposition", "pronoun", "quantifier")
_FOLDS = 5


class Topics(NamedTuple):
    name: str
    texts: Sequence[str]
    labels: Sequence[str]

    @property
    def chance(self) -> float:
        """The accuracy of always naming the commonest topic."""
        return max(Counter(self.labels).values()) / len(self.labels)


class Leak(NamedTuple):
    masking: Masking | None
    """None for the control."""
    accuracy: float


def read_topics(files: Files) -> Topics:
    """Read labelled texts, each once: a copy in another fold would give its topic away."""
    if len(files.listed) != 1:
        raise InputError(f'{files.title}: give one table, with the columns "label" and "text".')
    labels: dict[str, str] = {}
    (table,) = files
    for row in rows_with(table.label, table.read(), ("label", "text"), files.warn):
        if text := row.text("text"):
            if not row.text("label"):
                raise InputError(f"{row.place}: has a text but no label.")
            document = reading.from_text(row.place, text)
            labels.setdefault(homogenise(document.text), row.text("label").casefold())
    counts = Counter(labels.values())
    if len(counts) < 2:
        raise InputError(f"{files.title}: needs texts on two or more topics.")
    if (fewest := counts.most_common()[-1])[1] < _FOLDS:
        raise InputError(
            f'{files.title}: "{fewest[0]}" has {counted(fewest[1], "text")}. Each label '
            f"needs {_FOLDS}."
        )
    return Topics(files.title, list(labels), list(labels.values()))


def leaks(
    topics: Topics, maskings: Sequence[Masking], tagger: Tagger, progress: Progress = silent
) -> Iterator[Leak]:
    steps = len(maskings) + 1
    for step, masking in enumerate(maskings):
        stage = between(progress, step / steps, (step + 1) / steps, f"Topics: {masking.label}")
        masked = [
            masking.apply(text, tagger) for text in tracked(topics.texts, between(stage, 0, 0.7))
        ]
        tokens = [tokenise(text.lower()) for text in masked]
        yield Leak(masking, _accuracy(tokens, topics.labels, between(stage, 0.7, 1)))
    listed = tagger.language.listed_entries
    kept = {entry for category in _FUNCTION_WORDS for entry in listed[category]}
    tokens = [[t for t in tokenise(text.lower()) if t in kept] for text in topics.texts]
    stage = between(progress, 1 - 1 / steps, 1, f"Topics: {CONTROL}")
    yield Leak(None, _accuracy(tokens, topics.labels, stage))


def _accuracy(tokens: list[list[str]], labels: Sequence[str], progress: Progress) -> float:
    """Return the cross-validated accuracy of a logistic regression on log counts."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold

    # The empty token keeps the vocabulary from being empty.
    counts = CountVectorizer(analyzer=lambda text: [*text, ""]).fit_transform(tokens).log1p()
    truth, correct = np.array(labels), 0
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(counts, truth)
    for train, test in tracked(list(folds), progress):
        model = LogisticRegression(max_iter=1000).fit(counts[train], truth[train])
        correct += int((model.predict(counts[test]) == truth[test]).sum())
    return correct / len(truth)
