"""HTML, LaTeX, Markdown, wiki and forum markup in a plain text. The words within it stay."""

import html
import re
from collections.abc import Iterator

from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.spans import Kind, Span

_BLOCK_TAGS = "p|div|br|hr|li|ul|ol|tr|td|th|body|html|section|article|main|text|TEI|lb|l|lg"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|small|sub|img|center|code|tt|hi|pb|meta|link|o:p"
_ATTRIBUTES = (
    r"(?:\s+[\w:-]{1,40}=(?:\"[^\"<>]{0,999}\"|'[^'<>]{0,999}'|[^\s<>]{1,999})){0,20}\s?/?"
)
_TAG = re.compile(rf"<(/?)([A-Za-z][\w:-]{{0,30}})({_ATTRIBUTES})>|<[?!][^<>]{{1,999}}>")
_IS_BLOCK = re.compile(_BLOCK_TAGS, re.IGNORECASE)
_IS_KNOWN = re.compile(f"{_BLOCK_TAGS}|{_INLINE_TAGS}", re.IGNORECASE)
# Elements and environments that go with all that is in them.
_ENCLOSING = {
    name: kind
    for kind, names in {
        Kind.MARKUP: "head script style teiheader nav footer equation align displaymath "
        "tikzpicture",
        Kind.HEADING: "h1 h2 h3 h4 h5 h6 title",
        Kind.TABLE: "table tabular",
        Kind.CAPTION: "figure figcaption img",
        Kind.CODE: "pre code verbatim lstlisting minted",
        Kind.BLOCK_QUOTATION: "blockquote quote quotation",
        Kind.REFERENCES: "thebibliography",
        Kind.NOTE: "ref note sup",
    }.items()
    for name in names.split()
}
_OPENS_OR_CLOSES = re.compile(
    r"<(/?)(\w{1,20})(?: [^<>]{0,999})?(?<!/)>|\[(/?)(\w{1,20})(?:[= ][^\[\]]{0,200})?\]"
    r"|\\(?:begin|(end))\{(\w{1,20})\*?\}"
)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});")
_FORUM = re.compile(
    r"(?i)\[/?(?:[biu*]|url|size|color|font|list|center)(?:=[^\[\]]{0,300})?\](?!\()"
)
_WIKI_LINK = re.compile(r"(?<![\w\]])(\[\[(?:[^\[\]|]{1,100}\|)?)[^\[\]]{1,100}(\]\])")
# Wiki templates and emphasis, and what a mail program writes for a picture or a link.
_LEFTOVERS = re.compile(
    r"\{\{[^{}]{1,500}\}\}|'{3}|\[(?:cid|image):[^\[\]]{0,200}\]|<(?:(?<=\w<)https?://|mailto:)[^\s<>]{1,999}>"
)
_RULE = re.compile(r"([-=_*~#+•.])(?: ?\1){2,}")
_ARGUMENT = r"\{(?:[^{}]|\{[^{}]{0,300}\}){0,2000}\}"
_LATEX_SIGN = re.compile(
    r"\\(?:documentclass|begin|(?:sub)*section|cite\w{0,5}|emph|text\w\w)[\[{*]"
)
_LATEX_STYLE = re.compile(r"(\\(?:emph|text\w\w|underline)\{)[^{}]{0,2000}(\})")
_LATEX = re.compile(
    rf"[ ~]?\\(?:\w{{0,6}}cite\w{{0,5}}|footnote|label)(?:\[[^\]]{{0,80}}\]){{0,2}}{_ARGUMENT}"
    rf"|\\(?!emph|text\w\w\{{|underline)[a-zA-Z]{{1,30}}\*?(?:\[[^\]]{{0,200}}\]|{_ARGUMENT}){{0,4}}"
    r"|(?m:^%.*)|\$\$[^$]{1,999}\$\$|\$[^$\s][^$\n]{0,200}\$|\\\[[^\]]{1,999}\\\]|\\\\|\\(?=[%&_#$])"
)
_MARKDOWN_SIGN = re.compile(r"(?m)^#{1,6} \w|\*\*\w[^*\n]{0,200}\*\*|\]\((?:http|[./#])|^```")
_FRONT_MATTER = re.compile(r"\s*---\n(?:[\w-]+:.*\n)(?:.*\n){0,40}?(?:---|\.\.\.)\n\s*")
_MARKDOWN_WHOLE = re.compile(
    r"!\[[^\[\]]{0,300}\]\([^()]{0,999}\)|(?m:^\[[^\[\]^]{1,80}\]: \S+.*)|\\(?=[*_#\[\]])"
)
# The first and the last group are the marks; the words between them stay.
_MARKDOWN_PAIRS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!!)(\[)[^\[\]]{1,300}(\](?:\((?:[^()\n]|\([^()\n]{0,99}\)){0,999}\)"
        r"|\[[\w -]{0,40}\]))",
        r"(?<![\w*])(\*{2,3})(?=[^\s*])(?:[^*]|\*(?!\*)){1,600}?(?<=\S)(\1)(?!\*)",
        r"(?<![\w*\\])(\*)(?=[^\s*])[^*]{1,400}(?<=\S)(\*)(?![\w*])",
        r"(?<![\w\\])(_{1,3})(?=[^\s_])[^_]{1,400}(?<=\S)(\1)(?!\w)",
        r"(?<!`)(`)[^`\n]{1,200}(`)(?!`)",
        r"(~~)[^~]{1,400}(~~)",
    )
]


def find(layout: Layout) -> Iterator[Span]:
    text = layout.text
    for line in layout.lines:
        if len(line.text) < 200 and _RULE.fullmatch(line.text) and line.text.strip(". "):
            yield layout.whole(line, line, Kind.MARKUP)
    yield from _enclosed(text)
    yield from _tags(text)
    yield from _marks(_WIKI_LINK, text)
    for pattern in (_LEFTOVERS, _FORUM) if "[/" in text else (_LEFTOVERS,):
        yield from (Span(*match.span(), Kind.MARKUP) for match in pattern.finditer(text))
    for entity in _ENTITY.finditer(text):
        if (character := html.unescape(entity[0])) != entity[0]:
            yield Span(*entity.span(), Kind.MARKUP, stand_in=character)
    if _LATEX_SIGN.search(text):
        yield from (Span(*match.span(), Kind.MARKUP) for match in _LATEX.finditer(text))
        yield from _marks(_LATEX_STYLE, text)
    # Without a sign of Markdown, *stars* and _underscores_ are the writer's own habit.
    if _MARKDOWN_SIGN.search(text) or _FRONT_MATTER.match(text):
        yield from _markdown(text)


def markdown(text: str) -> Iterator[Span]:
    """Yield the markup and block quotations of a file that is known to be Markdown."""
    yield from _markdown(text)
    for match in re.finditer(r"(?m)(?:^ {0,3}>.*\n?(?:[^\s>#].*\n?)*)+\n*", text):
        yield Span(*match.span(), Kind.BLOCK_QUOTATION)


def _markdown(text: str) -> Iterator[Span]:
    if front_matter := _FRONT_MATTER.match(text):
        yield Span(*front_matter.span(), Kind.TITLE_PAGE)
    yield from (Span(*match.span(), Kind.MARKUP) for match in _MARKDOWN_WHOLE.finditer(text))
    for pattern in _MARKDOWN_PAIRS:
        yield from _marks(pattern, text)


def _marks(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    for match in pattern.finditer(text):
        yield from (Span(*match.span(group), Kind.MARKUP) for group in (1, 2))


def _tags(text: str) -> Iterator[Span]:
    """Yield the tags, except a lone `<name>`, which may be the writer's own placeholder."""
    tags = list(_TAG.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    for tag in tags:
        name = tag[2] or ""
        if (
            not name
            or name.lower() in closed
            or tag[3].strip()
            or (closed and _IS_KNOWN.fullmatch(name))
            or name == "br"
        ):
            is_break = _IS_BLOCK.fullmatch(name) or not _IS_KNOWN.fullmatch(name)
            is_tight = (
                not text[max(0, tag.start() - 1)].isspace()
                and text[tag.end() : tag.end() + 1] not in ".,;:"
            )
            yield Span(*tag.span(), Kind.MARKUP, stand_in="\n" if is_break and is_tight else "")


def _enclosed(text: str) -> Iterator[Span]:
    opened: dict[str, list[int]] = {}
    for match in _OPENS_OR_CLOSES.finditer(text):
        name = (match[2] or match[4] or match[6]).lower()
        if name not in _ENCLOSING:
            continue
        if not (match[1] or match[3] or match[5]):
            opened.setdefault(name, []).append(match.start())
        elif opened.get(name):
            start = opened[name].pop()
            is_word = name == "code" and "\n" not in text[start : start + 200].partition("/code")[0]
            is_layout = name in ("table", "pre") and match.end() - start > 0.7 * len(text)
            if not (is_word or is_layout):
                yield Span(start, match.end(), _ENCLOSING[name])
