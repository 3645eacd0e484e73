"""Write every tense of the word list's verbs with pattern, as the POSNoise paper did.

pattern comes from conda-forge: on PyPI, that name belongs to an unrelated project.
"""

import importlib
import json
import sys

from posnoise_core.masking.tagging import conda_forge
from tools.data import ENGLISH

TARGET = ENGLISH.folder / "verb_forms.json"
PATTERN = conda_forge.Package(
    "pattern", "3.6.0", "e30cae8297b1313836fcd549c9dafd32476e0c50b7da8a473b3aaa459c9ef2ba"
)
# Forms that pattern gets wrong, and forms that it lacks.
_WRONG = {"leaved"}
_MISSING = {"leave": ["left"], "use": ["use", "uses", "using", "used"]}


def verb_forms() -> dict[str, str]:
    packages = conda_forge.fetch(PATTERN)
    sys.path.append(str(packages))
    # `pattern.en` would try to download WordNet, so its verb table is loaded directly: as lines,
    # because pattern's own file reader raises on Python 3.7 and later.
    text = importlib.import_module("pattern.text")
    table = (packages / "pattern/text/en/en-verbs.txt").read_text("utf-8").splitlines()
    vars(text)["_read"] = lambda path: (line for line in table if line and line[0] != ";")
    verbs = text.Verbs(format=[0], language="en")

    forms = {}
    for verb in ENGLISH.listed_verbs:
        lexeme = verbs.lexeme(verb) + _MISSING.get(verb, [])
        if verb not in lexeme:
            raise SystemExit(f"pattern does not know {verb!r}: add its forms to _MISSING.")
        # Negated forms are filed as contractions.
        forms[verb] = " ".join(form for form in lexeme if form.isalpha() and form not in _WRONG)
    return forms


if __name__ == "__main__":
    TARGET.write_text(json.dumps(verb_forms(), indent=2) + "\n", encoding="utf-8")
