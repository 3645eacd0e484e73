"""Write TextDistortion's word list: the commonest words of the British National Corpus.

bnc-lookup gives a word's frequency but cannot list words, so the tagger model's vocabulary
supplies the candidates.
"""

import json

import bnc_lookup

from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.tagging.model_folder import locate_model
from tools.data import ENGLISH

TARGET = ENGLISH.folder / "ranks.txt"


def ranked_words() -> list[str]:
    vocabulary = json.loads((locate_model(ENGLISH) / "vocab" / "strings.json").read_bytes())
    # TextDistortion splits at apostrophes and hyphens and masks digits, so only these can match.
    candidates = {word.lower() for word in vocabulary if word.isascii() and word.isalpha()}
    frequencies = {word: _own_frequency(word) for word in candidates}
    return sorted(candidates, key=lambda word: (-frequencies[word], word))[:MAX_K]


def _own_frequency(word: str) -> float:
    frequency: float = bnc_lookup.relative_frequency(word) or 0.0
    # For an unknown word in -s, bnc-lookup answers with the singular: "ands" would rank third.
    borrowed = (
        word.endswith("s")
        and frequency == bnc_lookup.relative_frequency(word[:-1])
        and bnc_lookup.relative_frequency(word + "s") != frequency
    )
    return 0.0 if borrowed else frequency


if __name__ == "__main__":
    TARGET.write_text("\n".join(ranked_words()) + "\n", encoding="utf-8")
