"""The apparatus of mails, letters and chats."""

import textwrap
from collections.abc import Callable
from random import Random

from benchmarks.dresses.parts import Dress, Styles, above, below, body, each, name, said, subject

_DISCLAIMERS = {
    "confidentiality": "This e-mail is confidential and may be privileged. If it has reached "
    "you by "
    "mistake, please tell the sender and delete it. Any use of it by others is prohibited.",
    "company": "Example Ltd is registered in England and Wales, company number 0000000. Registered "
    "office: 1 Example Street, London.",
    "views": "DISCLAIMER\nThe views expressed in this message are those of its writer, and do not "
    "necessarily reflect those of the University.\n\nIt has been scanned for viruses, but we "
    "accept "
    "no liability for any damage.",
}


def _address(r: Random) -> str:
    person = name(r)
    return f"{person} <{person.lower()}{r.randint(1, 99)}@example.org>"


def _outlook(r: Random, labels: str = "From Sent To Subject") -> str:
    values = (_address(r), "Monday, 4 March 2024 16:23", _address(r), f"RE: {subject(r)}")
    return "\n".join(
        f"{label}: {value}" for label, value in zip(labels.split(), values, strict=True)
    )


def _quoted(r: Random) -> str:
    return textwrap.indent(textwrap.fill(said(r), 70), "> ")


def _chat(stamp: Callable[[int], str], notice: str = "") -> Dress:
    stamped = each(lambda p, n, r: stamp(n) + p, "\n")
    return lambda paragraphs, r: notice + stamped(paragraphs, r)


def _letter(paragraphs: list[str], r: Random) -> str:
    head = (
        f"{name(r)} {name(r)}\n12 {name(r)} Road\nExampleton\nEX1 2AB\n\n4 March 2024\n\n"
        f"The Manager\n"
        f"{name(r)} Ltd\n1 High Street\nExampleton\n\nDear Sir or Madam,"
    )
    return body([head, *paragraphs, f"Yours faithfully,\n\n{name(r)} {name(r)}"])


STYLES: Styles = {
    "mail headers": {
        "Outlook": above(_outlook),
        "raw": above(
            lambda r: (
                "Return-Path: <a@example.org>\nReceived: from mx.example.org\n"
                "\tby example.org; Mon, 4 "
                f"Mar 2024\n{_outlook(r, 'From Date To Subject')}\nContent-Type: text/plain"
            )
        ),
        "Gmail, printed": above(
            lambda r: (
                f"Gmail {_address(r)}\n{subject(r).title()}\n1 message\n{_address(r)} Mon, Mar 4, "
                f"2024 at 4:23 PM\nTo: {_address(r)}"
            )
        ),
        "French": above(lambda r: _outlook(r, "De Envoyé À Objet").replace(":", " :")),
    },
    "address blocks": {
        "British letter": _letter,
        "American letter": above(
            lambda r: (
                f"March 4, 2024\n\nMs. {name(r)}\n{name(r)} Inc.\n400 {name(r)} Avenue, Suite 2\n"
                f"Exampleville, OH 40000\n\nRe: Your claim\n\nDear Ms. {name(r)}:"
            )
        ),
        "memo": above(
            lambda r: (
                f"MEMORANDUM\n\nTO: All staff\nFROM: {name(r)}\nDATE: 4 March 2024\n"
                f"RE: {subject(r)}"
            )
        ),
    },
    "signatures": {
        "dashes": below(
            lambda r: (
                f"-- \n{name(r)} {name(r)}\nAll that glitters is not gold.\nhttps://example.org"
            )
        ),
        "sign-off": below(
            lambda r: (
                f"Kind regards,\n\n{name(r)} {name(r)}\n"
                f"Head of {subject(r).title()} | Example Ltd\n"
                "T: +44 20 7946 0000\nwww.example.org"
            )
        ),
        "no sign-off": below(
            lambda r: (
                f"{name(r)} {name(r)}, PhD\nSenior Lecturer\nExample University\nlab@example.org"
            )
        ),
        "phone": below(lambda r: "Sent from my iPhone"),
    },
    "disclaimers": {style: below(text.format) for style, text in _DISCLAIMERS.items()},
    "replies and forwards": {
        "Gmail": below(
            lambda r: f"On Mon, 4 Mar 2024 at 16:23, {_address(r)}\nwrote:\n\n{_quoted(r)}"
        ),
        "Gmail, copied": below(
            lambda r: f"On Mon, Mar 4, 2024 at 4:23 PM {_address(r)} wrote:\n{said(r)}"
        ),
        "Thunderbird, above": above(
            lambda r: f"On 04/03/2024 16:23, {name(r)} wrote:\n{_quoted(r)}"
        ),
        "Outlook": below(lambda r: f"{'_' * 32}\n{_outlook(r)}\n\n{said(r)}"),
        "Outlook, German": below(
            lambda r: f"{_outlook(r, 'Von Gesendet An Betreff')}\n\n{said(r)}"
        ),
        "Outlook, Finnish": below(
            lambda r: f"{_outlook(r, 'Lähettäjä Lähetetty Vastaanottaja Aihe')}\n\n{said(r)}"
        ),
        "Yahoo, German": below(
            lambda r: (
                f"Am Montag, 4. März 2024 um 16:23:05 MEZ hat {_address(r)} Folgendes geschrieben:"
                f"\n\n{said(r)}"
            )
        ),
        "Apple Mail": below(
            lambda r: (
                f"Begin forwarded message:\n\n{_outlook(r, 'From Date To Subject')}\n\n{said(r)}"
            )
        ),
        "Lotus Notes": below(
            lambda r: (
                f"{name(r)}/Sales/Example\n03/04/2001 04:23 PM\nTo: {name(r)}\ncc:\n"
                f"Subject: Re\n\n{said(r)}"
            )
        ),
    },
    "chat stamps": {
        "WhatsApp, iPhone": _chat(
            lambda n: f"[04/03/2024, 10:{n % 60:02}:13] Alder: ",
            "[04/03/2024, 09:00:00] Birch: \u200eMessages and calls are end-to-end encrypted.\n",
        ),
        "WhatsApp, Android": _chat(
            lambda n: f"3/4/24, 9:{n % 60:02}\u202fPM - Alder: ",
            "3/4/24, 8:00\u202fPM - You created this group\n"
            "3/4/24, 8:01\u202fPM - Alder: <Media omitted>\n",
        ),
        "WhatsApp, German": _chat(lambda n: f"04.03.24, 10:{n % 60:02} - Alder: "),
        "WhatsApp, time in words": _chat(lambda n: f"4/3/24 9:{n % 60:02} de la noche - Alder: "),
        "IRC": _chat(lambda n: f"[10:{n % 60:02}] <alder> ", "*** alder has joined #example\n"),
        "Slack": _chat(lambda n: f"Alder  10:{n % 60:02} AM\n"),
        "Telegram": _chat(lambda n: f"Alder, [04.03.2024 10:{n % 60:02}]\n"),
    },
}
