"""From an author collection to a balanced PAN corpus whose splits share no author."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posnoise_core.corpora import pan_folders
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.cleaning import clean
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import shuffle_key
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import runs_of, shared_spans, without
from posnoise_core.errors import InputError
from posnoise_core.languages import Language
from posnoise_core.masking.vocabulary import names_in
from posnoise_core.progress import Progress, silent, tracked

DESIGNS = {
    "no-reuse": "No author or text is used twice, as in the bias paper",
    "paired": "Each author gives one Y and one N case, as in the POSNoise paper",
}
DEFAULT_WORDS, LEAST_WORDS = 500, 50
_TRAINING_SHARE, _LEAST_CASES_OF_EACH = 0.4, 5
_MANIFEST_VERSION = 1


class Recipe(NamedTuple):
    design: str = "no-reuse"
    words: int = DEFAULT_WORDS
    """Of each side of a case."""
    seed: int = 0


class Built(NamedTuple):
    benchmark: Benchmark
    files: dict[str, bytes]
    """By relative path."""
    summary: str


class _Source(NamedTuple):
    """An author, with one passage of full length, or two from different documents."""

    author: Author
    passages: list[Document]


_Pairing = tuple[_Source, _Source]


def build(
    name: str,
    authors: Sequence[Author],
    recipe: Recipe,
    language: Language,
    progress: Progress = silent,
) -> Built:
    if recipe.words < LEAST_WORDS:
        raise InputError(f"A text needs at least {LEAST_WORDS} words, not {recipe.words}.")
    rng, removed = random.Random(recipe.seed), Counter[str]()
    ordered = sorted(authors, key=lambda author: author.name.casefold())
    rng.shuffle(ordered)
    sources = list(_sources(ordered, recipe.words, removed, rng, progress, language))
    splits = (_no_reuse if recipe.design == "no-reuse" else _paired)(sources)
    if sum(map(len, splits)) < 2 * _LEAST_CASES_OF_EACH:
        twice = sum(len(source.passages) > 1 for source in sources)
        raise InputError(
            f"{name}: gives fewer than {_LEAST_CASES_OF_EACH} cases of each class. Of "
            f"{len(authors)} authors, {len(sources)} have {recipe.words} words, and {twice} have "
            "that twice, in different texts. Add authors or choose a shorter length."
        )
    train, test = (_corpus(name, pairings, rng) for pairings in splits)
    files = {
        f"{split}/{path}": data
        for split, corpus in (("train", train), ("test", test))
        for path, data in pan_folders.as_files(corpus).items()
    }
    used = {author for case in (*train.cases, *test.cases) for author in case.authors}
    manifest = {
        "format_version": _MANIFEST_VERSION,
        **recipe._asdict(),
        "removed": dict(+removed),
        "authors_left_out": sorted({author.name for author in authors} - used),
        "train": _listed(train),
        "test": _listed(test),
    }
    files["manifest.json"] = json.dumps(manifest, indent=1).encode()
    summary = (
        f"{len(train.cases):,} training and {len(test.cases):,} test cases, from {len(used):,} of "
        f"{len(authors):,} authors, with {recipe.words:,} words on each side."
    )
    return Built(Benchmark(test, train), files, summary)


def _sources(
    authors: Sequence[Author],
    words: int,
    log: Counter[str],
    rng: random.Random,
    progress: Progress,
    language: Language,
) -> Iterator[_Source]:
    """Yield the authors' cleaned texts. A passage stays only in the first text that has it."""
    seen: set[int] = set()
    for author in tracked(authors, progress, "Cleaning the texts"):
        texts = []
        for document in sorted(author.documents, key=shuffle_key):
            cleaned = Document(document.name, clean(document.text, log, language))
            for opening in take_words([cleaned], 3 * words):
                spans = shared_spans(opening.text, seen)
                log["passages that stand in another text"] += len(spans)
                seen |= runs_of([opening.text])
                texts.append(Document(document.name, without(opening.text, spans)))
        rng.shuffle(texts)
        if passages := _passages([text for text in texts if text.text], words, language):
            yield _Source(author, passages)


def _passages(texts: list[Document], words: int, language: Language) -> list[Document]:
    """Return passages. The second shares the fewest names with the first, to keep sequels apart."""
    passages: list[Document] = []
    while len(passages) < 2:
        taken = take_words(texts, words)
        text = " ".join(document.text for document in taken)
        if len(text.split()) < words:
            break
        passages.append(Document("; ".join(document.name for document in taken), text))
        names = names_in(text, language)
        texts = sorted(
            texts[len(taken) :], key=lambda other: len(names & names_in(other.text, language))
        )
    return passages


def _no_reuse(sources: list[_Source]) -> tuple[list[_Pairing], list[_Pairing]]:
    ordered = sorted(sources, key=lambda source: len(source.passages) < 2)
    count = min(sum(len(source.passages) > 1 for source in sources), len(sources) // 3)
    strangers = sorted(ordered[count : 3 * count], key=lambda source: source.author.topic)
    same = [(source, source) for source in ordered[:count]]
    different = list(zip(strangers[::2], strangers[1::2], strict=True))
    # Spread over the topics, which are in order.
    training = {round(turn / _TRAINING_SHARE) for turn in range(count)}
    train, test = (
        [
            of_class[at]
            for of_class in (same, different)
            for at in range(count)
            if (at in training) == side
        ]
        for side in (True, False)
    )
    return train, test


def _paired(sources: list[_Source]) -> tuple[list[_Pairing], list[_Pairing]]:
    usable = [source for source in sources if len(source.passages) > 1]
    cut = round(_TRAINING_SHARE * len(usable))

    def pairings(split: list[_Source]) -> list[_Pairing]:
        split = sorted(split, key=lambda source: source.author.topic)
        return [*zip(split, split, strict=True), *zip(split, split[1:] + split[:1], strict=True)]

    return pairings(usable[:cut]), pairings(usable[cut:])


def _corpus(name: str, pairings: list[_Pairing], rng: random.Random) -> Corpus:
    rng.shuffle(pairings)  # so that a case's number says nothing of its class
    cases = [
        Case(
            questioned.passages[-1],
            (known.passages[0],),
            f"EN{number:03}",
            (known.author.name, questioned.author.name),
        )
        for number, (known, questioned) in enumerate(pairings, start=1)
    ]
    return Corpus(name, cases, [known is questioned for known, questioned in pairings])


def _listed(corpus: Corpus) -> list[object]:
    return [
        {
            "case": case.name,
            "same_author": same,
            **{
                role: {
                    "author": author,
                    "source": text.name,
                    "sha256": text.sha256,
                }
                for role, author, text in zip(
                    ("known", "questioned"), case.authors, case.documents[::-1], strict=True
                )
            },
        }
        for case, same in zip(corpus.cases, corpus.same_author, strict=True)
    ]
