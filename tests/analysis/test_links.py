"""Links are decisions on the whole set, whatever the order and the names of its texts."""

import random

import pytest

from posnoise_core.analysis.link.accounts import read_texts
from posnoise_core.analysis.link.grouping import group
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.corpora.examples import excerpt
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.languages import all_languages, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.reporting import group_report
from posnoise_core.teaching import example_collections

ENGLISH = language_of("en")
TAGGER = Tagger(ENGLISH, texts_kept=None)
STRANGERS = [
    *("1792-Washington", "1804-Jefferson", "1823-Monroe", "1848-Polk", "1873-Grant"),
    *("1895-Cleveland", "1915-Wilson", "1927-Coolidge", "1932-Hoover", "1950-Truman"),
    "1986-Reagan",
]


def address(name, words=600):
    return excerpt(f"{name}-1", words).text


def read(files, by=None):
    uploads = ((name, text.encode()) for name, text in files.items())
    return read_texts(Files.uploaded(uploads), ENGLISH, by=by)


def grouped(files, by=None):
    return group(read(files, by), TAGGER)


def by_content(result, content_of):
    """The whole result, with each name replaced by what it stands for."""
    rows = {
        content_of[row["file"]]: (row["group"], row["link"], content_of.get(row["nearest"]))
        for row in result["rows"]
    }
    pairs = [
        (content_of[pair["first"]], content_of[pair["second"]], pair["log10_lr"], pair["linked"])
        for pair in result["pairs"]
    ]
    return rows, pairs, result["are_all_alike"], [content_of[name] for name in result["leaves"]]


@pytest.mark.parametrize("count", [6, 14])
def test_order_and_names_have_no_part(count):
    texts = [data.decode() for _, data in example_collections.texts()[:count]]
    texts += [texts[0][: len(texts[0]) * 3 // 4], "Too short."]
    results = []
    for seed in range(4):
        rng = random.Random(seed)
        files = {f"{rng.random()}.txt": text for text in rng.sample(texts, len(texts))}
        results.append(by_content(grouped(files), files))
    assert any(linked for *_, linked in results[0][1])
    assert all(result == results[0] for result in results[1:])


def test_the_order_and_names_of_an_accounts_posts_have_no_part():
    posts = {name: address(name, 900).split("\n\n") for name in STRANGERS[:4]}
    results = []
    for seed in range(3):
        rng = random.Random(seed)
        files = [(f"{name}/{rng.random()}.txt", p) for name, own in posts.items() for p in own]
        result = grouped(dict(rng.sample(files, len(files))), "folder")
        results.append(by_content(result, {name: name for name in posts}))
    assert len(results[0][1]) == 6
    assert all(result == results[0] for result in results[1:])


def test_strangers_get_leads_but_no_group():
    result = grouped({f"{name}.txt": address(name) for name in STRANGERS})
    assert group_report.headline(result).startswith("11 texts: no group")
    assert len(result["pairs"]) == 55
    assert not any(pair["linked"] for pair in result["pairs"])
    ratios = [pair["log10_lr"] for pair in result["pairs"]]
    assert ratios == sorted(ratios, reverse=True)


def one_writers_texts():
    words = [address(f"{year}-Madison", 1300).split() for year in range(1810, 1816)]
    halves = (" ".join(half) for one in words for half in (one[:650], one[650:]))
    return {f"Madison {at}.txt": text for at, text in enumerate(halves)}


def test_one_writers_many_texts_do_not_link_the_strangers():
    result = grouped(one_writers_texts() | {f"{name}.txt": address(name) for name in STRANGERS})
    groups = [row["group"] for row in result["rows"] if "Madison" not in row["file"]]
    assert len(set(groups)) == len(STRANGERS)
    own = [row["group"] for row in result["rows"] if "Madison" in row["file"]]
    assert set(own) == {1} or result["are_all_alike"]


def test_one_writers_texts_alone_ask_for_other_writers():
    (warning,) = group_report.warnings(grouped(one_writers_texts()))
    assert "a few other writers" in warning


def test_a_text_and_its_copy_are_one_group():
    text = address("1915-Wilson")
    result = grouped({"a.txt": text, "b.txt": text})
    assert [(row["group"], row["link"]) for row in result["rows"]] == [(1, "copy")] * 2
    assert group_report.headline(result) == "2 texts: 2 of them in 1 group"


def test_a_table_is_pooled_by_any_column_and_no_row_is_lost():
    table = "Handle,text\nann,One.\nbob,Two.\nAnn ,Three.\n,Four.\nbob,\n"
    texts = read({"posts.csv": table}, "handle")
    words = [text.document and text.document.text.split() for text in texts]
    assert words == [["One.", "Three."], ["Two."], ["Four."], None]
    assert [text.name for text in texts[:2]] == ["ann", "bob"]
    assert texts[0].document.as_received == table.encode()
    with pytest.raises(InputError, match=r'column "user".*Handle, text'):
        read({"posts.csv": table}, "user")


def test_a_mailbox_is_pooled_by_sender_unless_asked_not_to():
    mail = "From x Mon Mar  4 10:00:00 2024\nFrom: {}@example.org\n\nIt is {}.\n\n"
    box = {"in.mbox": "".join(map(mail.format, ("ann", "bob", "ann"), ("one", "two", "three")))}
    ann, bob = read(box)
    assert (ann.name, bob.name) == ("in.mbox, ann@example.org", "in.mbox, bob@example.org")
    assert ann.document.prose.split() == ["It", "is", "one.", "It", "is", "three."]
    assert len(read(box, "text")) == 3
    both = box | {"more.mbox": mail.format("bob", "four")}
    assert [text.name for text in read(both, "writer")] == ["ann@example.org", "bob@example.org"]


def test_folders_are_pooled_only_when_asked():
    files = {"all/ann/1.txt": "One.", "all/ann/old/2.txt": "Two.", "all/3.txt": "Three."}
    assert len(read(files)) == 3
    assert {text.name for text in read(files, "folder")} == {"ann", "all/3.txt"}
    with pytest.raises(InputError, match="subfolders"):
        read({"1.txt": "One.", "2.txt": "Two."}, "folder")


@pytest.mark.parametrize("language", all_languages(), ids=lambda language: language.code)
def test_each_language_has_thresholds_that_rise_with_the_job(language):
    links, scan = shipped_fits().links_in(language), shipped_fits().scan_in(language)
    assert links.many.threshold(2000, 700) > links.many.threshold(20, 700)
    assert scan.threshold(12_000, 30) > scan.threshold(12_000, 1)
    assert max(errors["false_alarms"]["mean"] for errors in scan.errors) <= 0.1
