"""BAFF with its flaws left in. These are demonstrations, and never give a verdict."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from posnoise_core.corpora.case import Corpus
from posnoise_core.evaluation.audit.learning import held_out
from posnoise_core.methods.contract import Profiles
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.masked_case import MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published import baff
from posnoise_core.progress import Progress, between, silent, tracked


def _trigram_counter() -> Any:
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)


class Outside:
    """How many texts of an outside corpus have each trigram. One count serves all splits."""

    def __init__(self, texts: Sequence[str], progress: Progress = silent) -> None:
        trigrams = _trigram_counter().build_analyzer()
        self.size = len(texts)
        in_turn = tracked(texts, progress, "Reading the outside texts")
        self.having = Counter(gram for text in in_turn for gram in set(trigrams(text)))


class Measured:
    """One split's unmasked texts, as they stand, in the forms that the demonstrations need."""

    def __init__(self, corpus: Corpus, outside: Outside, progress: Progress = silent) -> None:
        self.corpus, self.same = corpus, np.array(corpus.same_author)
        # Padded, so that even the shortest text has a trigram.
        sides = [
            (c.questioned.text.ljust(3, "."), "\n".join(d.text for d in c.known).ljust(3, "."))
            for c in corpus.cases
        ]
        rows = {text: at for at, text in enumerate(dict.fromkeys(t for s in sides for t in s))}
        counter = _trigram_counter()
        counts = counter.fit_transform(tracked(list(rows), between(progress, 0, 0.2), "Counting"))
        self._sides = [counts[[rows[pair[side]] for pair in sides]] for side in (0, 1)]
        grams = counter.get_feature_names_out()
        self._outside = outside.size, np.array([outside.having[g] for g in grams])
        self._plain = np.nan_to_num(
            [
                _baff_measures(Passage(left), Passage(right))
                for left, right in tracked(sides, between(progress, 0.2, 1), "Measuring the cases")
            ]
        )

    def vectors(self, *, corpus_idf: bool) -> list[Any]:
        """Return the questioned and the known sides as unit TF-IDF rows."""
        from scipy.sparse import vstack
        from sklearn.preprocessing import normalize

        if corpus_idf:
            documents = vstack(self._sides)
            size, having = documents.shape[0], np.asarray((documents > 0).sum(axis=0)).ravel()
        else:
            size, having = self._outside
        idf = np.log(size / np.maximum(having, 1))
        return [normalize(side.multiply(idf).tocsr()) for side in self._sides]

    @cached_property
    def cosines(self) -> dict[bool, Floats]:
        """The cases' cosines, keyed by whether the IDF is the corpus's own."""
        by_idf = {own: self.vectors(corpus_idf=own) for own in (True, False)}
        return {
            own: np.asarray(q.multiply(k).sum(axis=1)).ravel() for own, (q, k) in by_idf.items()
        }

    def features(self, *, corpus_idf: bool, scaled: bool) -> Floats:
        from sklearn.preprocessing import minmax_scale

        inputs = np.c_[self._plain, self.cosines[corpus_idf]]
        return np.asarray(minmax_scale(inputs) if scaled else inputs)


def _baff_measures(questioned: Passage, known: Passage) -> list[float]:
    """Return BAFF's measures at any length, since an audit looks at every case."""
    profile = baff.Baff.profile
    return baff.measures(
        Profiles(profile(questioned), profile(known), MaskedCase(questioned, (known,)))
    )


def baff_scores(
    train: Measured, test: Measured, *, corpus_idf: bool, scaled: bool, name: str = "decision tree"
) -> Floats:
    """Return BAFF's test scores. Each split has its own IDF and scaling, as in a shared task."""
    fitting, scoring = (s.features(corpus_idf=corpus_idf, scaled=scaled) for s in (train, test))
    return np.asarray(baff.classifier(name).fit(fitting, train.same).predict_proba(scoring)[:, 1])


def probe(split: Measured, *, corpus_idf: bool) -> Floats:
    """Return held-out scores of naive Bayes on the TF-IDF cosine alone (Table 1d)."""
    return held_out(baff.classifier("naive Bayes"), split.cosines[corpus_idf][:, None], split.same)


def one_at_a_time(train: Measured, test: Measured) -> Floats:
    """Return each test cosine minus the training median. Above 0 means one author."""
    return test.cosines[False] - float(np.median(train.cosines[False]))


def all_at_once(test: Measured) -> Floats:
    """Return the cosines relative to the other test texts and to the test set's median."""
    questioned, known = test.vectors(corpus_idf=False)
    usual = questioned @ known.mean(axis=0).T + known @ questioned.mean(axis=0).T
    scores = test.cosines[False] - np.asarray(usual).ravel() / 2
    return np.asarray(scores - np.median(scores))
