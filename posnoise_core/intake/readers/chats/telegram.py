"""Telegram Desktop's export of one chat or a whole account, as JSON or HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator

from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers.chats.posts import (
    Json,
    Post,
    of_class,
    records,
    runs_in,
    sender,
    words_in,
)
from posnoise_core.intake.readers.extraction import Run
from posnoise_core.intake.readers.office import Element

PROGRAM = "Telegram"
_ENTITY_KINDS = {"blockquote": Kind.QUOTED_REPLY, "pre": Kind.CODE, "bot_command": Kind.MARKUP}


def from_json(name: str, export: Json) -> list[Post]:
    if not isinstance(export, dict):
        return []
    lists = (export.get(key) for key in ("chats", "left_chats"))
    chats = [export, *(c for x in lists if isinstance(x, dict) for c in records(x.get("list")))]
    messages = [message for chat in chats for message in records(chat.get("messages"))]
    is_export = any(
        message.get("type") in ("message", "service") and message.keys() & {"from", "actor"}
        for message in records(messages, "id", "date", "text")
    )
    return list(map(_post, messages)) if is_export else []


def _post(message: Json) -> Post:
    if message.get("type") == "service" or "via_bot" in message:
        return Post()
    text = message.get("text") or ""
    runs = [
        Run(part) if isinstance(part, str) else Run(part["text"], _ENTITY_KINDS.get(part["type"]))
        for part in (text if isinstance(text, list) else [text])
    ]
    if "forwarded_from" in message:  # null where that account is hidden or deleted
        runs = _forwarded(runs)
    return Post(sender(message.get("from"), message.get("from_id")), runs, message.get("date", ""))


def from_html(name: str, page: Element) -> list[Post]:
    """Return the posts. The page has no ids, but namesakes' initials mostly differ in colour."""
    if not of_class(page, "from_name"):
        # The export's overview, or a chat with nothing but notices.
        is_export = page.findtext(".//title") == "Exported Data" and of_class(page, "page_wrap")
        return [Post()] if is_export else []
    posts, colours = list(_coloured_posts(page)), defaultdict(set)
    for post, colour in posts:
        colours[post.sender].add(colour)
    return [
        post._replace(sender=sender(post.sender, f"{post.sender}, colour {colour}"))
        if post.sender and len(colours[post.sender] - {""}) > 1
        else post
        for post, colour in posts
    ]


def _coloured_posts(page: Element) -> Iterator[tuple[Post, str]]:
    person = colour = ""
    for message in of_class(page, "message", path=".//div"):
        if not (bodies := of_class(message, "body", path="./div")):
            continue
        bot = ""
        # A "joined" message follows one by the same sender, and has no name of its own.
        for label in of_class(bodies[0], "from_name", path="./div"):
            person, _, bot = words_in(label).partition(" via @")
            pictures = " ".join(message.xpath("./div[1]/div/@class"))
            colour = "".join(re.findall(r"userpic(\d+)", pictures))
        runs = [run for text in of_class(bodies[0], "text", path="./div") for run in runs_in(text)]
        for forward in of_class(bodies[0], "forwarded", path="./div"):
            for text in of_class(forward, "text", path="./div"):
                runs += _forwarded(runs_in(text))
        date = "".join(bodies[0].xpath("./div/@title")[:1])
        date = re.sub(r"(\d\d)\.(\d\d)\.(\d{4}) (\S+)(?: UTC)?", r"\3-\2-\1T\4", date)
        yield Post(sender(person), () if bot else runs, date), colour


def _forwarded(runs: list[Run]) -> list[Run]:
    return [Run("".join(run.text for run in runs), Kind.EARLIER_MESSAGE)]
