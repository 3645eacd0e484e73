"""spaCy's tagger, run in a faster order. The tags are those of the plain pipeline.

A word's vector does not depend on its neighbours, so each distinct word is cut up and embedded
once. Only the encoder, which reads four tokens to each side, runs over the whole text.

One quirk is not copied: spaCy can miss a special case, such as ":)", if it forms a longer one with
the signs of the next word.
"""

import re
import string
import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.languages import Language
from posnoise_core.masking.tagging.vectors import vectors_on_disk

# Part of the method: with the parser on, about 2% of the tags change.
_EXCLUDED = ["parser", "senter", "ner", "lemmatizer"]
_BLOCK_WORDS, _REACH = 1500, 4
_MOST_REMEMBERED = 60_000
_Vectors = NDArray[np.float32]


class _Word(NamedTuple):
    """What stands between two spaces, or several such words that spaCy reads as one token."""

    tokens: tuple[str, ...]
    vectors: _Vectors


def load_plain(model: Path, language: Language, without: Sequence[str] = ()) -> Any:
    import spacy  # takes a second, which TextDistortion and --help need not wait for

    nlp: Any = spacy.load(model, exclude=[*_EXCLUDED, *without])
    for letter in language.not_initials:
        nlp.tokenizer.add_special_case(f"{letter}.", [{"ORTH": letter}, {"ORTH": "."}])
    if separators := language.separators:
        tokenizer, util = nlp.tokenizer, spacy.util
        prefixes, suffixes, infixes = (
            [*separators.split("|"), *getattr(nlp.Defaults, kind)]
            for kind in ("prefixes", "suffixes", "infixes")
        )
        inner = [[one for one in own if not one.startswith("^-")] for own in (suffixes, infixes)]
        tokenizer.prefix_search = util.compile_prefix_regex(prefixes).search
        tokenizer.suffix_search = util.compile_suffix_regex(inner[0]).search
        tokenizer.infix_finditer = util.compile_infix_regex(inner[1]).finditer
    return nlp


class Pipeline:
    """Safe to share between threads. Of the texts that it sees, it keeps only common words."""

    def __init__(self, model: Path, language: Language) -> None:
        from spacy import attrs
        from thinc.api import NumpyOps

        self._nlp = nlp = load_plain(model, language, without=("strings", "vectors"))
        nlp.vocab.vectors = vectors_on_disk(model / "vocab")
        self._ranks = language.ranks
        self.special_cases = frozenset(nlp.tokenizer.rules)
        spaced = [re.escape(case) for case in self.special_cases if " " in case.strip()]
        self._word = re.compile(rf"(?:{'|'.join(spaced)}|\S)+") if spaced else None
        self._embed, encoder = nlp.get_pipe("tok2vec").model.layers
        for node in self._embed.walk():
            node.ops = NumpyOps(use_blis=False)
        maxouts, norms = _named(encoder, "maxout"), _named(encoder, "layernorm")
        self._layers = [_layer(*pair) for pair in zip(maxouts, norms, strict=True)]
        heads = [name for name in ("tagger", "morphologizer") if name in nlp.pipe_names]
        softmaxes = [_named(nlp.get_pipe(name).model, "softmax")[0] for name in heads]
        self._outputs = [(one.get_param("W").T, one.get_param("b")) for one in softmaxes]
        labels = nlp.get_pipe(heads[-1]).labels
        self._word_classes = [_word_class(label) for label in labels if "morphologizer" in heads]
        self._ruler = None if self._word_classes else nlp.get_pipe("attribute_ruler")
        self._with_rules = _words_with_rules(self._ruler) if self._ruler else frozenset()
        self._coarse: dict[tuple[str, str], str] = {}
        self._fine_tags = nlp.get_pipe(heads[0]).labels
        if "tagger" not in heads:
            self._fine_tags = [_named_features(label, language) for label in labels]
        read = {attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE, attrs.LOWER}
        getters = nlp.vocab.lex_attr_getters
        nlp.vocab.lex_attr_getters = {key: getters[key] for key in getters if key in read}
        self._common: dict[str, _Word] = {}
        self._lock = threading.Lock()

    def __call__(self, words: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Yield tokens, Universal tags and fine tags in blocks, which bounds the memory."""
        if self._word:  # a special case can span a space, as "EE. UU." does
            words = self._word.findall(" ".join(words))
        spaced = [f"{word} " for word in words[:-1]] + words[-1:]
        for start in range(0, len(words), _BLOCK_WORDS):
            before, end = min(start, _REACH), start + _BLOCK_WORDS
            block = self._looked_up(spaced[start - before : end + _REACH])
            best = self._best_tags(np.concatenate([word.vectors for word in block]))
            tokens = list(chain.from_iterable(w.tokens for w in block[before:][:_BLOCK_WORDS]))
            first = sum(len(word.tokens) for word in block[:before])
            fine = [self._fine_tags[at] for at in best[0][first : first + len(tokens)]]
            if self._word_classes:
                coarse = [self._word_classes[at] for at in best[-1][first : first + len(tokens)]]
            else:
                coarse = self._coarse_tags(tokens, fine)
            yield tokens, coarse, fine

    def _coarse_tags(self, tokens: list[str], fine: list[str]) -> list[str]:
        """Return the Universal tags, cached by word and fine tag. "x" is any ordinary word."""
        from spacy.tokens import Doc

        ruled, table = self._with_rules, self._coarse
        words = (word if word in ruled else "x" for word in map(str.lower, tokens))
        pairs = list(zip(words, fine, strict=True))
        if new := list(set(pairs) - table.keys()):
            assert self._ruler
            with self._lock:
                document = Doc(self._nlp.vocab, [w for w, _ in new], tags=[tag for _, tag in new])
                table.update(zip(new, [token.pos_ for token in self._ruler(document)], strict=True))
        return [table[pair] for pair in pairs]

    def _looked_up(self, spaced: list[str]) -> list[_Word]:
        common = self._common
        if not (new := [word for word in dict.fromkeys(spaced) if word not in common]):
            return [common[word] for word in spaced]
        pieces = [word + _barrier(word, following) for word, following in pairwise([*new, "a"])]
        with self._lock, self._nlp.memory_zone():
            document = self._nlp.make_doc("".join(pieces))
            (vectors,) = self._embed.predict([document])
            texts, offsets = [token.text for token in document], document.to_array("IDX")
        starts = np.array([0, *accumulate(map(len, pieces[:-1]))], np.uint64)
        ends = starts + np.array(list(map(len, new)), np.uint64)
        edges = (np.searchsorted(offsets, edge).tolist() for edge in (starts, ends))
        parts = {
            word: _Word(tuple(texts[start:end]), vectors[start:end].copy())
            for word, start, end in zip(new, *edges, strict=True)
        }
        if len(common) < _MOST_REMEMBERED:
            ranks, marks = self._ranks, string.punctuation + " "
            common.update({w: parts[w] for w in new if w.strip(marks).lower() in ranks})
        return [parts.get(word) or common[word] for word in spaced]

    def _best_tags(self, vectors: _Vectors) -> list[list[int]]:
        """Return each head's best tags. A layer is a 3-token window, maxout, norm, residual."""
        width = vectors.shape[1]
        # spaCy pads with four rows that the layers fill in, and with zeros beyond them.
        rows = np.pad(vectors, ((_REACH + 1, _REACH + 1), (0, 0)))
        windows = np.lib.stride_tricks.sliding_window_view(rows.ravel(), 3 * width)[::width]
        for weights, bias, gain, shift in self._layers:
            pieces = weights @ np.ascontiguousarray(windows).T
            pieces += bias
            normed = pieces.reshape(3, width, -1).max(axis=0)
            normed -= normed.mean(axis=0)
            normed /= np.sqrt(np.einsum("ij,ij->j", normed, normed) / width + np.float32(1e-8))
            normed *= gain
            normed += shift
            rows[1:-1] += normed.T
        encoded = rows[_REACH + 1 : -_REACH - 1]
        return [
            (encoded @ weights + bias).argmax(axis=1).tolist() for weights, bias in self._outputs
        ]


def _barrier(word: str, following: str) -> str:
    """Return a line break where a special case could join two words that met only in a batch."""
    return "" if word.rstrip()[-1].isalpha() and following[0].isalpha() else "\n"


def _word_class(label: str) -> str:
    """Return the Universal tag in a morphologizer's label, such as "Number=Sing|POS=NOUN"."""
    tag = dict(part.split("=") for part in label.split("|") if "=" in part).get("POS", "X")
    return "X" if tag == "SPACE" else tag  # as spaCy's attribute ruler corrects it


def _named_features(label: str, language: Language) -> str:
    """Keep only the named features. Others, such as gender, give away the masked word."""
    features = label.split("|")
    return "|".join(feature for feature in language.form_names if feature in features)


def _named(model: Any, name: str) -> list[Any]:
    return [node for node in model.walk(order="dfs_pre") if node.name == name]


def _layer(maxout: Any, norm: Any) -> tuple[_Vectors, _Vectors, _Vectors, _Vectors]:
    """Return a layer's parameters as columns, the maxout's three pieces one after another."""
    weights = maxout.get_param("W").transpose(1, 0, 2)
    gain, shift = (norm.get_param(name)[:, None] for name in ("G", "b"))
    return (
        weights.reshape(-1, weights.shape[2]),
        maxout.get_param("b").T.reshape(-1, 1),
        gain,
        shift,
    )


def _words_with_rules(ruler: Any) -> frozenset[str]:
    """Return the words whose coarse tag does not follow from their fine tag alone."""
    words: set[str] = set()
    for rule in ruler.patterns:
        for token in chain.from_iterable(rule["patterns"] if "POS" in rule["attrs"] else ()):
            named = token.get("LOWER", "")
            words.update([named] if isinstance(named, str) else chain(*named.values()))
    return frozenset(words)
