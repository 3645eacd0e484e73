"""The XML of SMS Backup & Restore, with its SMS and the texts of its MMS."""

import re

from posnoise_core.intake.readers import office
from posnoise_core.intake.readers.chats.posts import Post, date_of, sender
from posnoise_core.intake.readers.extraction import Run
from posnoise_core.intake.readers.office import Element

PROGRAM = "SMS Backup & Restore"
OPENING = re.compile(rb"(?s)\s*(?:<\?.{0,300}?\?>\s*|<!--.{0,2000}?-->\s*){0,5}<smses\b")
_RECEIVED, _MMS_SENDER = "1", "137"
_REFERENCE_PAIR = re.compile(rb"&#(5[56]\d{3});&#(5[67]\d{3});")
_FORBIDDEN_REFERENCE = re.compile(
    rb"&#(?:[0-8]|1[124-9]|2\d|3[01]|55(?:29[6-9]|[3-9]\d\d)|56\d{3}|57[0-2]\d\d);"
)
# An iPhone sends a reaction as a text that quotes the other's message.
_REACTION = re.compile(
    r"(?s)(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed an? [\w ]{1,20} from"
    r"|(?:Reacted )?\W{1,8} to) [“\"].*[”\"]\W{0,3}"
)


def from_xml(name: str, data: bytes) -> list[Post]:
    # The app writes an emoji as two halves, which XML forbids.
    data = _FORBIDDEN_REFERENCE.sub(b"", _REFERENCE_PAIR.sub(_whole_character, data))
    # The file does not name the phone's owner. Two phones must not have one.
    owner = sender("The phone's owner", name)
    return [_post(message, owner) for message in office.parse(data.lstrip()).iter("sms", "mms")]


def _whole_character(pair: re.Match[bytes]) -> bytes:
    halves = "".join(chr(int(half)) for half in pair.groups())
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _post(message: Element, owner: str) -> Post:
    parts = message.xpath("./parts/part[@ct='text/plain']/@text")
    text = message.get("body") or "\n".join(parts)
    is_received = message.get("msg_box" if message.tag == "mms" else "type") == _RECEIVED
    runs = () if _REACTION.fullmatch(text) else [Run(text)]
    return Post(_other_party(message) if is_received else owner, runs, date_of(message.get("date")))


def _other_party(message: Element) -> str:
    """Return who sent it. A group's MMS lists every member's number and name."""
    addresses, name = message.get("address", ""), message.get("contact_name", "")
    stated = message.xpath(f"./addrs/addr[@type='{_MMS_SENDER}']/@address")
    is_group = "~" in addresses
    number = stated[0] if stated else "" if is_group else addresses
    is_named = not is_group and name not in ("(Unknown)", "null")
    return sender(name if is_named else "", re.sub(r"(?<![^\W\d])[ ().-]", "", number))
