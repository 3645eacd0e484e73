"""Discord: DiscordChatExporter's JSON and HTML, and the data package of one's own messages."""

import re

from posnoise_core.intake.readers.chats.posts import (
    Json,
    Post,
    marked_down,
    of_class,
    records,
    runs_in,
    sender,
    words_in,
)
from posnoise_core.intake.readers.extraction import Run
from posnoise_core.intake.readers.office import Element

PROGRAM = "Discord"
_WITHIN_PACKAGE = re.compile(r"[/\\]c?\d+[/\\][^/\\]+$")
_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|#|a?:\w+:|t:)\d+(?::\w)?>")


def from_json(name: str, export: Json) -> list[Post]:
    if own := records(export, "ID", "Timestamp", "Contents"):
        # A channel's file names nobody. Two packages must not have one owner.
        owner = sender("The account's owner", _WITHIN_PACKAGE.sub("", name))
        return [Post(owner, _runs(m.get("Contents")), m.get("Timestamp", "")) for m in own[::-1]]
    is_export = isinstance(export, dict) and export.keys() & {"guild", "channel"}
    return list(map(_post, records(export.get("messages"), "author"))) if is_export else []


def _post(message: Json) -> Post:
    author = message["author"]
    if message.get("type", "Default") not in ("Default", "Reply"):
        return Post()
    name = author.get("nickname") or author.get("name")
    # A bridge to another network posts everyone's messages under one id.
    account = f"{author.get('id')}, {name}" if author.get("isBot") else author.get("id")
    return Post(sender(name, account), _runs(message.get("content")), message.get("timestamp", ""))


def _runs(content: str | None) -> list[Run]:
    return marked_down(_MENTION_OR_EMOJI.sub("", content or ""))


def from_html(name: str, page: Element) -> list[Post]:
    posts = []
    # Only the first message of a group names its author.
    for group in of_class(page, "chatlog__message-group", path=".//div"):
        person = date = ""
        for part in of_class(
            group, "chatlog__author", "chatlog__author-name", "chatlog__timestamp",
            "chatlog__content", "chatlog__system-notification-content",
        ):  # fmt: skip
            role = part.get("class")
            if "chatlog__author" in role:
                account, name = part.get("data-user-id") or part.get("title"), words_in(part)
                is_bot = of_class(part.getparent(), "chatlog__author-tag", "chatlog__bot-tag")
                person = sender(name, f"{account}, {name}" if is_bot else account)
            elif "chatlog__timestamp" in role:
                date = words_in(part)
            else:
                posts.append(Post(person, _html_runs(part) if "__content" in role else (), date))
    return posts


def _html_runs(content: Element) -> list[Run]:
    for mark in of_class(content, "chatlog__edited-timestamp"):
        mark.clear(keep_tail=True)
    for quotation in of_class(content, "chatlog__markdown-quote", "quote"):
        quotation.tag = "blockquote"
    for code in of_class(content, "chatlog__markdown-pre--multiline", "pre--multiline"):
        code.tag = "pre"
    typed = of_class(content, "chatlog__markdown-preserve", "preserve-whitespace")
    return runs_in(typed[0], keeps_spaces=True) if typed else runs_in(content)
