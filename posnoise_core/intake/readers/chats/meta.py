"""Messenger's and Instagram's exports, as JSON or HTML. They have names, but no ids."""

import re
from collections import Counter
from contextlib import suppress

from posnoise_core.documents.apparatus.cues import in_any_language
from posnoise_core.intake.readers import tree
from posnoise_core.intake.readers.chats.posts import (
    Json,
    Post,
    date_of,
    of_class,
    records,
    runs_in,
    sender,
    words_in,
)
from posnoise_core.intake.readers.extraction import Run
from posnoise_core.intake.readers.office import Element

PROGRAM = "Messenger or Instagram"
# The classes of a message's parts, since 2022 and before.
_SENDER, _BODY, _DATE = ("_a6-h", "_2lel"), ("_a6-p", "_2let"), ("_a6-o", "_2lem")
_TYPED = {"generic", "share", "text", "link", "media"}
# What every closed account is called.
_CLOSED_ACCOUNT = re.compile(r"(?i)(?:\w+ (?:de )?)?(?:facebook|instagram)(?:[ -][\w/:]+)?")
_ACTION = re.compile(in_any_language("chat_actions"))


def from_json(name: str, export: Json) -> list[Post]:
    """Return the posts, oldest first. Encrypted chats are exported with keys in camel case."""
    if not isinstance(export, dict):
        return []
    found = export.get("messages")
    messages = records(found, "sender_name", "timestamp_ms") or records(found, "senderName", "text")
    if not messages:
        return []
    members = (m.get("name") if isinstance(m, dict) else m for m in export.get("participants", ()))
    namesakes = {member for member, times in Counter(members).items() if times > 1}
    posts = []
    for message in messages:
        person = message.get("sender_name") or message.get("senderName") or ""
        is_typed = str(message.get("type", "text")).lower() in _TYPED and not (
            message.get("is_unsent") or message.get("isUnsent") or "call_duration" in message
        )
        text = _unescaped(message.get("content") or "") or message.get("text") or ""
        if text == (message.get("share") or {}).get("share_text"):
            is_typed = False  # the caption of someone else's post
        date = date_of(message.get("timestamp_ms") or message.get("timestamp"))
        person = "" if person in namesakes else _unescaped(person)
        posts.append(_post(name, person, text if is_typed else "", date))
    return sorted(posts, key=lambda post: post.date)


def from_html(name: str, page: Element) -> list[Post]:
    """Return the posts, oldest first. The export's other pages, such as a timeline, have none."""
    posts = []
    for body in of_class(page, *_BODY):
        entry = body.getparent()
        labels, dates = (of_class(entry, *part, path="./*") for part in (_SENDER, _DATE))
        is_message = dates and not of_class(body, "_2pin") and body.find(".//table") is None
        for reactions in body.findall(".//ul"):
            tree.drop(reactions)
        # The second cell has the typed words, and the next ones what was shared.
        cells = body.xpath("./div/div")
        typed = cells[1] if len(cells) > 1 else body
        runs = runs_in(typed, keeps_spaces=True) if is_message else []
        person = words_in(labels[0]) if labels else ""
        text = "".join(run.text for run in runs).strip()
        posts.append(_post(name, person, text, words_in(dates[0]) if dates else ""))
    return posts[::-1]


def _post(name: str, person: str, text: str, date: str) -> Post:
    account = f"{person} in {name}" if _CLOSED_ACCOUNT.fullmatch(person) else ""
    is_action = len(text) < 200 and _ACTION.fullmatch(text.strip())
    return Post(sender(person, account), () if is_action else [Run(text)], date)


def _unescaped(text: str) -> str:
    """Return the text as it was typed. The export escapes each byte of UTF-8 as a character."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode("utf-8")
    return text
