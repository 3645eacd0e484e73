"""Who sent a mail. A list or a relay puts its own address in `From`, for everyone alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from email.utils import getaddresses, parseaddr

from posnoise_core.documents.writer import Writer, name_key

_VIA = re.compile(r"(.+?)(?: [(\[]| )(?:via|vía|über|przez|через) \S.*")
_ON_BEHALF = re.compile(r"(?i).*\b(?:on behalf of|im auftrag von|de la part de|en nombre de) (.+)")
_RELAY = re.compile(
    r"(?i)[^@]*(?:no[-_.]?reply|not[-_.]?reply|ne[-_.]?pas[-_.]?repondre|notifications?|bounces?)"
    r"[^@]*@|reply[+-]"
)
_LIST_HEADERS = ("List-Post", "X-BeenThere", "Mailing-List", "X-Mailing-List")
_ADDRESS = re.compile(r"[\w.+=-]{1,64}@[\w.-]+\w")


def sender_of(header: Callable[[str], str]) -> str:
    """Return the writer as "Name <address>". A relay's address is never part of it."""
    stated = header("X-Original-From") or header("From")
    person, address = _parsed(stated)
    rewritten = _VIA.fullmatch(person) or _ON_BEHALF.fullmatch(person)
    lists = {a.lower() for name in _LIST_HEADERS for a in _ADDRESS.findall(header(name))}
    lists |= {i.replace(".", "@", 1).lower() for i in re.findall(r"<(.+)>", header("List-Id"))}
    recipients = {a.lower() for a in _ADDRESS.findall(header("To"))}
    is_relayed = rewritten or address.lower() in lists or _RELAY.match(address)
    if not is_relayed and address.lower() not in recipients:
        return _label(person, address)
    person = rewritten[1].strip("'\" ") if rewritten else person

    def personal(name: str) -> list[tuple[str, str]]:
        shared = {address.lower(), *lists, *(recipients if name == "Reply-To" else ())}
        parties = getaddresses([header(name)])
        return [
            (n, a)
            for n, a in parties
            if "@" in a and a.lower() not in shared and not _RELAY.match(a)
        ]

    replies = personal("Reply-To")
    # Mailman moves the writer to Cc if replies are to go to the list.
    own = [a for n, a in (*replies, *personal("Cc")) if person and _words(n) == _words(person)]
    if not is_relayed:
        return _label(person, own[0] if own else address)
    own += [a for name in ("X-Original-Sender", "X-MailFrom") for _, a in personal(name)]
    own += [a for n, a in replies if rewritten and not n]
    if own:
        return _label(person, own[0])
    # A web form has one name and many reply addresses, and a help desk the reverse.
    return f"{person or address} ({replies[0][1]})" if replies else person or address


def told_apart(senders: Iterable[str]) -> dict[str, str]:
    """Return a new label for each sender whose address is shared, as by an office or a list.

    One person's name varies too, so it takes two whole names that have no word in common.
    """
    by_address = defaultdict(list)
    for sender in set(senders):
        if (writer := Writer.parse(sender)).account:
            by_address[writer.key].append((sender, writer))
    labels = dict[str, str]()
    for sharers in by_address.values():
        names = [w for _, s in sharers if "@" not in s.name and len(w := _words(s.name)) > 1]
        if any(name.isdisjoint(other) for name in names[:50] for other in names):
            labels |= {sender: f"{w.name} ({w.account})" for sender, w in sharers}
    return labels


def _parsed(sender: str) -> tuple[str, str]:
    """Return the name and the address."""
    # Mailing-list archives write "pat at example.org (Pat)"; Outlook leaves commas unquoted.
    sender = re.sub(r"^(\S+) at (\S+\.\S+)", r"\1@\2", sender)
    if plain := re.fullmatch(r'"?(.*?)"? *<([^<>]+)>', sender):
        return plain[1], plain[2]
    person, address = parseaddr(sender)
    return (person, address) if "@" in address else (sender, "")


def _label(person: str, address: str) -> str:
    return f"{person} <{address}>" if person and address else person or address


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name_key(name)))
