"""Write a language's verb forms from pattern's tables, and its word ranks from wordfreq.

English has its own two tools. Neither package is needed to run the workbench.
"""

import argparse
import json

import wordfreq

from posnoise_core.languages import Language, language_of
from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.tagging import conda_forge
from posnoise_core.masking.tagging.model_folder import locate_model
from posnoise_core.masking.tagging.pipeline import load_plain
from tools.make_verb_forms import PATTERN


def verb_forms(language: Language) -> dict[str, str]:
    """A row of pattern's table is a verb's forms, the infinitive first."""
    table = conda_forge.fetch(PATTERN) / f"pattern/text/{language.code}/{language.code}-verbs.txt"
    rows = {
        row[0]: row for row in (line.split(",") for line in table.read_text("utf-8").split("\n"))
    }
    if missing := [verb for verb in language.listed_verbs if verb not in rows]:
        raise SystemExit(f"pattern does not know {missing}: list their forms under `entries`.")
    forms = {verb: filter(str.isalpha, rows[verb]) for verb in language.listed_verbs}
    return {verb: " ".join(dict.fromkeys(own)) for verb, own in forms.items()}


def ranked_words(language: Language) -> list[str]:
    """wordfreq writes "große" as "grosse". The tagger's vectors, commonest first, restore that."""
    vocabulary = load_plain(locate_model(language), language).vocab
    spellings: dict[str, str] = {}
    for word in (vocabulary.strings[key].lower() for key in vocabulary.vectors.key2row):
        spellings.setdefault(word.casefold(), word)
    words = filter(str.isalpha, wordfreq.top_n_list(language.code, 2 * MAX_K))
    return [spellings.get(word, word) for word in words][:MAX_K]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", type=language_of, help="its code, such as de")
    chosen = parser.parse_args().language
    text = json.dumps(verb_forms(chosen), indent=2, ensure_ascii=False)
    (chosen.folder / "verb_forms.json").write_text(text + "\n", "utf-8")
    (chosen.folder / "ranks.txt").write_text("\n".join(ranked_words(chosen)) + "\n", "utf-8")
