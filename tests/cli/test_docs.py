import re
from pathlib import Path

from posnoise_core.masking.word_list import built_in_list

MASKING_PAGE = (Path(__file__).parents[2] / "docs/masking.md").read_text("utf-8")


def test_the_manuals_examples_are_what_the_command_writes(posnoise):
    rows = dict(re.findall(r"^\| (?:TextDistortion )?([\w-]+) \| `(.+)` \|$", MASKING_PAGE, re.M))
    Path("example.txt").write_text(rows["Original"], "utf-8")
    for masking in ("POSNoise", "DV-SA", "DV-MA"):
        assert posnoise("mask", "example.txt", "--masking", masking)[1] == rows[masking]


def test_the_manual_gives_the_size_of_the_list():
    assert f"has {len(built_in_list()):,} words and phrases" in MASKING_PAGE
