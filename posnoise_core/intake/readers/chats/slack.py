"""Slack's export: a JSON file for each day of each channel, and `users.json` with the names."""

import html
import re

from posnoise_core.intake.readers.chats.posts import (
    Json,
    Post,
    date_of,
    marked_down,
    records,
    sender,
)

PROGRAM = "Slack"
_TYPED = {None, "thread_broadcast", "me_message", "file_share"}
_MENTION = re.compile(r"<[@#!][^<>]{1,200}>")
_LINK = re.compile(r"<(?:[^<>|]{1,2000}\|)?([^<>|]{1,2000})>")


def from_json(name: str, export: Json) -> list[Post]:
    messages = export.get("messages") if isinstance(export, dict) else export
    return list(map(_post, records(messages, "type", "ts")))


def names_in(users: Json) -> dict[str, str]:
    """Return the name for each id in `users.json`. Many messages have only the id."""
    return {user["id"]: _name(user) for user in records(users, "id", "name") if "id" in user}


def _post(message: Json) -> Post:
    if message.get("subtype") not in _TYPED or "bot_id" in message:
        return Post()
    text = html.unescape(_LINK.sub(r"\1", _MENTION.sub("", message.get("text") or "")))
    person = sender(_name(message.get("user_profile") or {}), message.get("user"))
    return Post(person, marked_down(text), date_of(1000 * float(message.get("ts", 0))))


def _name(user: Json) -> str:
    facts = user | (user.get("profile") or {})
    return str(facts.get("real_name") or facts.get("display_name") or facts.get("name") or "")
