"""Whose words a mail holds: its true sender's, and nobody else's."""

import pytest

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.intake import reading
from posnoise_core.intake.readers.archives import zipped
from tests.english import ENGLISH
from tests.uploads import read_upload

OWN, OTHERS = "I will come on the day.", "The hay is in.\n\nAnd so are the oats.\n\nDo come."
BIRCH = "Birch <birch@example.org>"


def mail(body=OWN, headers="From: a@example.org", kind="text/plain"):
    return f"{headers}\nContent-Type: {kind}; charset=utf-8\n\n{body}\n".encode()


def prose(data, name="a.eml"):
    return " ".join(searched(reading.from_bytes(name, data), ENGLISH).prose.split())


@pytest.mark.parametrize(
    ("headers", "sender"),
    [
        (f"From: Birch via Club <club@example.org>\nReply-To: {BIRCH}", BIRCH),
        (f"From: \"'Birch' via Club\" <club@example.org>\nX-Original-From: {BIRCH}", BIRCH),
        ("From: Birch via Club <club@example.org>\nX-Original-Sender: birch@example.org", BIRCH),
        ('From: "Birch (via Club list)" <club@example.org>\nReply-To: birch@example.org', BIRCH),
        (
            f"From: Birch via Club <club@example.org>\nReply-To: club@example.org\nCc: {BIRCH}",
            BIRCH,
        ),
        (f"From: Club on behalf of Birch <club@example.org>\nReply-To: {BIRCH}", BIRCH),
        (f"From: Birch <club@example.org>\nTo: club@example.org\nReply-To: {BIRCH}", BIRCH),
        ("From: Birch <club@example.org>\nList-Post: <mailto:club@example.org>", "Birch"),
        ("From: club at example.org (Birch via Club)", "Birch"),
        ("From: Birch <notifications@example.org>\nReply-To: x <reply+1a@example.org>", "Birch"),
        (f"From: Form <no-reply@example.org>\nReply-To: {BIRCH}", "Form (birch@example.org)"),
        (f"From: {BIRCH}\nReply-To: club@example.org\nList-Post: <mailto:club@example.org>", BIRCH),
        (f"From: {BIRCH}\nReply-To: Cedar <cedar@example.org>", BIRCH),
    ],
)
def test_a_relays_address_is_not_the_sender(headers, sender):
    assert reading.from_bytes("a.eml", mail(headers=headers)).senders == sender


FIELDS = f"Lähettäjä: {BIRCH}\nLähetetty: 4. maaliskuuta 2024 9.14\nVastaanottaja: Alder\nAihe: x"


@pytest.mark.parametrize(
    "introduction",
    [
        f"{FIELDS}\n",
        FIELDS.replace("\n", "\n\n") + "\n",
        f"{'_' * 32}\n{FIELDS.replace(BIRCH, 'Birch')}\n",
        f"Välitetty viesti alkaa:\n\n{FIELDS}\n",
        f"---- Перенаправленное сообщение ----\nТема: x\nДата: 4 Mar 2024 09:14\nОт: {BIRCH}\n",
        f"----- Továbbított üzenet ----- Feladó: {BIRCH}Elküldve: 2024. március 4., 9:14Tárgy: x",
        f"差出人：{BIRCH}\n送信日時：2024年3月4日 9:14\n件名：x\n",
        f"Od: {BIRCH}\nOdesláno: 4. března 2024 9:14\nKomu: Alder\nPředmět: x\n",
        f"Feladó: {BIRCH}\nDate: 2024. márc. 4., H, 9:14\nSubject: x\nTo: Alder\n",
        f"  Am Montag, 4. März 2024 um 09:14:50 MEZ hat {BIRCH} Folgendes geschrieben:",
        f"{BIRCH} kirjoitti 4.3.2024 9.14:",
        f"{BIRCH}, 4 Mart 2024 09:14 tarihinde şunu yazdı:",
        "пн, 4 мар. 2024 г. в 09:14, Birch <\nbirch@example.org>:",
        "Le lun. 4 mars 2024 à 09:14, Birch <\nbirch@example.org> a\nécrit :",
    ],
)
def test_an_earlier_message_is_found_in_any_language(introduction):
    assert prose(mail(f"{OWN}\n\n{introduction}\n{OTHERS}")) == OWN


@pytest.mark.parametrize(
    "introduction",
    [
        "Dne 4.3.2024 v 9:14 Birch napsal(a):",
        "Am Mo., 4. März 2024 um 09:14 Uhr schrieb Birch <\nbirch@example.org>:",
        f"Začátek přeposílané zprávy:\n\n> Od: {BIRCH}\n> Datum: 4. března 2024 9:14",
    ],
)
def test_the_line_above_a_quotation_goes_and_the_answer_below_stays(introduction):
    assert prose(mail(f"Yes.\n\n{introduction}\n> Will you?\n\n{OWN}")) == f"Yes. {OWN}"


@pytest.mark.parametrize(
    "own",
    [
        "When: 4 March 2024, 9:14\nWhere: in the barn\nAsk: birch@example.org is the one to ask",
        f"On 4 March 2024 at 9:14 I put this to {BIRCH}:",
        "The plan for 4 March 2024 at 9:14 is this:",
    ],
)
def test_an_invitation_or_a_dated_sentence_takes_nothing_along(own):
    assert prose(mail(f"Yes.\n\n{own}\n\n{OWN}")).endswith(OWN)


@pytest.mark.parametrize(
    "quoted",
    [
        '<hr><div id="divRplyFwdMsg">Saatja Birch</div><div>{}</div>',
        '<div><div style="border:none;border-top:solid #E1E1E1 1.0pt"><p>Saatja: B</div></div>{}',
        '<hr id="zwchr"><p>{}',
        '<div class="ydp1ayahoo_quoted"><div>{}</div></div>',
        '<div class="gmail_quote"><div class="gmail_attr">Saatja Birch</div><div>{}</div></div>',
        '<div name="quote"><div>{}</div></div>',
    ],
)
def test_a_clients_own_html_marks_the_earlier_message(quoted):
    page = f"<div>{OWN}</div>{quoted.format(OTHERS)}"
    parts = f"--B\n\n{OWN}\n\n{OTHERS}\n--B\nContent-Type: text/html\n\n{page}\n--B--"
    assert prose(mail(page, kind="text/html")) == OWN
    assert prose(mail(parts, kind="multipart/alternative; boundary=B")) == OWN


def test_answers_within_gmails_quote_stay():
    quote = (
        '<div class="gmail_attr">Birch</div><blockquote class="gmail_quote">Will you?</blockquote>'
    )
    assert prose(mail(f'<div class="gmail_quote">{quote}<div>{OWN}', kind="text/html")) == OWN


def test_a_file_shown_inline_is_an_attachment():
    parts = f"--B\n\n{OWN}\n--B\nContent-Disposition: inline; filename=b.txt\n\n{OTHERS}\n--B--"
    document = reading.from_bytes("a.eml", mail(parts, kind="multipart/mixed; boundary=B"))
    assert (document.text, document.unread) == (OWN, ("An attachment was not read: b.txt.",))


SEPARATOR = b"From x Mon Mar  4 10:00:00 2024\n"


@pytest.mark.parametrize(
    "flag", ["X-Mozilla-Status: 0009", "X-Mozilla-Status2: 00200000", "X-Status: AD"]
)
def test_a_deleted_message_is_left_out_with_a_warning(flag):
    kept = mail(
        headers="From: a\nX-Mozilla-Status: 0013\nX-Mozilla-Status2: 10800000\nX-Status: Delivered"
    )
    box = SEPARATOR + kept + SEPARATOR + mail(OTHERS, f"From: a\n{flag}")
    document = reading.from_bytes("Inbox", box)
    assert document.text.strip() == OWN
    assert document.unread == ("Not read, being marked as deleted: 1 message.",)


@pytest.mark.parametrize(
    ("names", "senders"), [(("A Alder", "B Birch"), 2), (("A Alder", "Alder, Ann", "Office"), 1)]
)
def test_unrelated_names_at_one_address_are_two_senders(names, senders):
    box = b"".join(SEPARATOR + mail(headers=f"From: {name} <a@example.org>") for name in names)
    assert len(read_upload("Inbox", box)[0].by_writer) == senders


def test_apple_mails_folders():
    def emlx(body, flags):
        settings = f"<plist><dict><key>flags</key><integer>{flags}</integer></dict></plist>"
        return b"%d    \n%b<?xml version='1.0'?>%b" % (
            len(mail(body)),
            mail(body),
            settings.encode(),
        )

    files = {
        "Old.mbox/mbox": SEPARATOR + mail("One."),
        "Old.mbox/table_of_contents": b"\0\r\xbb\xa0",
        "Sent.mbox/Info.plist": b"<plist>Sent</plist>",
        "Sent.mbox/1/Data/Messages/1.emlx": emlx("Two.", 1),
        "Sent.mbox/1/Data/Messages/2.partial.emlx": emlx("Deleted.", 3),
        "Sent.mbox/1/Data/Attachments/2/2/essay.txt": OTHERS.encode(),
    }
    collection, faults = read_upload("mail.zip", zipped(files))
    assert (faults, [d.text.strip() for d in collection.documents]) == ([], ["One.", "Two."])
    assert len(collection.unread) == 2
