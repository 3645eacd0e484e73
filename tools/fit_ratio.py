"""Fit the built-in likelihood ratio on the training authors in POSNOISE_DATA/authors."""

from dataclasses import replace
from functools import cache

from posnoise_core.calibration import model_file, training
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import AuthorTokens, read_author
from posnoise_core.corpora import examples, files, loading
from posnoise_core.corpora.case import Author
from posnoise_core.documents.document import Document
from posnoise_core.evaluation import topics
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.built_in.profile import Profile
from tools import data
from tools.data import ENGLISH

_ERAS, _LEAST_NEWS_CHARACTERS = 4, 4000
OTHER_KINDS = _ERAS + 2


@cache
def genres() -> dict[str, list[AuthorTokens]]:
    return {
        genre: [read_author(author, Tagger(ENGLISH)) for author in data.population(genre).authors]
        for genre in data.splits("train")
    }


def with_other_kinds(fitted: Model) -> Model:
    """Student essays, news and speeches. Each gives one mean, so who wrote what is not needed."""
    folder, speeches = data.data_folder(), examples.closings()
    news = topics.read_topics(files.from_path(folder / "topics/bbc.csv")).texts
    size = -(-len(speeches) // _ERAS)
    background = fitted.method.background
    for authors in (
        loading.load_population(files.from_path(folder / "pan/pan14_essays/train")).authors,
        _nameless([text for text in news if len(text) > _LEAST_NEWS_CHARACTERS]),
        *(_nameless(speeches[era * size : (era + 1) * size]) for era in range(_ERAS)),
    ):
        samples = (read_author(author, data.tagger).sample for author in authors)
        background = background.with_genre(
            [Profile(s).counts(background.vocabulary) for s in samples]
        )
    return replace(fitted, method=replace(fitted.method, background=background))


def _nameless(texts: list[str]) -> list[Author]:
    return [Author("", (Document("", text),)) for text in texts]


if __name__ == "__main__":
    fitted = with_other_kinds(training.fit(genres()))
    model_file.shipped_path(ENGLISH).write_bytes(model_file.to_bytes(fitted))
    validation = fitted.calibrator.validation
    print(f"Cllr {validation.cllr:.3f}, log10 bounds {validation.bounds}")
