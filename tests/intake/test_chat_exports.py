"""The exports of chat programs: each sender has the words that they typed, and no others."""

import json

import pytest

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.intake.collection import pool
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.intake.texts import with_chats_split
from tests.english import ENGLISH
from tests.saving import as_docx
from tests.uploads import read_upload


def spoken(name, data):
    """Return each sender's prose."""
    collection, faults = read_upload(name, data if isinstance(data, bytes) else data.encode())
    assert faults == []
    assert all(document.writers for document in with_chats_split(collection).documents)
    return {
        writer.label: " ".join(searched(pool(own), ENGLISH).prose.split())
        for writer, own in with_chats_split(collection).by_writer.items()
    }


def fault_of(name, data):
    (fault,) = read_upload(name, data.encode())[1]
    return str(fault)


def telegram(number, text, **more):
    fixed = {"id": 1, "type": "message", "date": "2024-03-04T10:00:00"}
    return fixed | {"from": "Alder", "from_id": f"user{number}", "text": text} | more


TELEGRAM = [
    {"id": 0, "type": "service", "date": "2024-03-04T09:00:00", "actor": "Alder", "text": ""},
    telegram(1, ["It is ", {"type": "bold", "text": "so"}, "."]),
    telegram(2, [{"type": "blockquote", "text": "It is so."}, "\nNo."]),
    telegram(1, "Not mine.", forwarded_from=None),
    telegram(1, "A bot's answer.", via_bot="@bot"),
    telegram(2, "", photo="photos/1.jpg"),
]


@pytest.mark.parametrize("name", ["result.json", "renamed.txt"])
@pytest.mark.parametrize(
    "export", [{"messages": TELEGRAM}, {"chats": {"list": [{"messages": TELEGRAM}, {"id": 2}]}}]
)
def test_telegrams_json_keeps_namesakes_apart(name, export):
    assert spoken(name, json.dumps(export)) == {
        "Alder <user1>": "It is so.",
        "Alder <user2>": "No.",
    }


def telegram_html(*messages):
    def message(name, colour, body):
        picture = f'<div class="userpic_wrap"><div class="userpic userpic{colour}"></div></div>'
        label = f'<div class="from_name">\n{name}\n</div>' if name else ""
        date = '<div class="date details" title="04.03.2024 10:00:00 UTC+00:00">10:00</div>'
        inner = f'{picture if name else ""}<div class="body">{date}{label}{body}</div>'
        return f'<div class="message default clearfix">{inner}</div>'

    service = '<div class="message service"><div class="body details">4 March 2024</div></div>'
    return f'<div class="history">{service}{"".join(message(*m) for m in messages)}</div>'


def test_telegrams_html_follows_joined_and_forwarded_messages():
    forward = '<div class="from_name">Cedar</div><div class="text">Not mine.</div>'
    page = telegram_html(
        ("Alder", 1, '<div class="text">One,<br>two.</div>'),
        ("", 0, f'<div class="forwarded body">{forward}</div>'),
        ("", 0, '<div class="reply_to details">In reply to</div><div class="text">Three.</div>'),
        ("Birch", 2, '<div class="text"><blockquote>Three.</blockquote>Four.</div>'),
        ("Birch", 5, '<div class="text">Five.</div>'),
    )
    assert spoken("messages.html", page) == {
        "Alder": "One, two. Three.",
        "Birch <Birch, colour 2>": "Four.",
        "Birch <Birch, colour 5>": "Five.",
    }


def test_an_exports_attachments_are_nobodys_words():
    files = {
        "result.json": json.dumps({"messages": TELEGRAM}).encode(),
        "files/essay.docx": as_docx("A third person wrote this."),
    }
    assert len(spoken("export.zip", zipped(files))) == 2
    assert "essay.docx was not read" in read_upload("export.zip", zipped(files))[0].unread[0]


def test_a_folder_of_essays_beside_another_result_file_is_read():
    files = {"result.json": b'{"verdict": "same"}', "files/essay.txt": b"One."}
    assert [d.text for d in read_upload("a.zip", zipped(files))[0].documents] == ["One."]


def messenger(*messages, members=("Zoë", "Birch")):
    def garbled(text):
        return text.encode().decode("latin-1")

    entries = [
        {"sender_name": garbled(name), "timestamp_ms": 1000 * at, "content": garbled(text)}
        for at, (name, text) in enumerate(messages)
    ]
    participants = [{"name": garbled(name)} for name in members]
    return json.dumps({"participants": participants, "messages": entries[::-1]})


@pytest.mark.parametrize(
    "action",
    [
        "Birch sent an attachment.",
        "Reacted 😂 to your message ",
        "Liked a message",
        "Birch hat einen Anhang gesendet.",
        "Birch a envoyé une pièce jointe.",
        "Birch envió un archivo adjunto.",
    ],
)
def test_messengers_json_is_ungarbled_and_in_order(action):
    export = messenger(
        ("Zoë", "à 😊"), ("Birch", action), ("Birch", "I sent a photo."), ("Zoë", "It’s late.")
    )
    assert spoken("message_1.json", export) == {
        "Zoë": "à 😊 It’s late.",
        "Birch": "I sent a photo.",
    }


def test_messengers_namesakes_are_left_out_with_a_warning():
    export = messenger(("Alder", "One."), ("Birch", "Two."), members=("Alder", "Alder", "Birch"))
    (document,) = read_upload("message_1.json", export.encode())[0].documents
    assert document.unread == ("Not read, as the sender cannot be told: 1 message.",)
    assert document.text == "Two."


def test_messengers_encrypted_chats():
    entries = [
        {"senderName": name, "text": text, "timestamp": 1, "type": "text", "isUnsent": not text[1:]}
        for name, text in (("Zoë", "Café?"), ("Birch", "Yes."), ("Birch", "x"))
    ]
    export = json.dumps({"participants": ["Zoë", "Birch"], "messages": entries})
    assert spoken("Birch_1.json", export) == {"Zoë": "Café?", "Birch": "Yes."}


@pytest.mark.parametrize("classes", [("_a6-h", "_a6-p", "_a6-o"), ("_2lel", "_2let", "_2lem")])
def test_messengers_html(classes):
    entry = (
        '<div><h2 class="x {3}">{0}</h2><div class="x {4}"><div><div></div><div>{1}</div>'
        "<div>{2}</div><div><ul><li>👍Cedar</li></ul></div></div></div>"
        '<div class="{5}">Mar 4</div></div>'
    )
    messages = (
        ("Alder", "Two.", "A shared caption."),
        ("Birch", "Yes.", ""),
        ("Alder", "One.", ""),
    )
    page = "".join(entry.format(*message, *classes) for message in messages)
    assert spoken("message_1.html", page) == {"Alder": "One. Two.", "Birch": "Yes."}


DISCORD = {"Alder <1>": "One. Two.", "Alder <2>": "No."}


def test_discord_chat_exporters_json():
    entries = (
        ("Default", "1", "One."),
        ("Reply", "2", "> One.\nNo."),
        ("ChannelPinnedMessage", "2", "Something was pinned."),
        ("Default", "1", "<@2> Two."),
    )
    messages = [
        {"type": kind, "content": text, "author": {"id": number, "name": "a", "nickname": "Alder"}}
        for kind, number, text in entries
    ]
    assert spoken("a.json", json.dumps({"guild": {}, "messages": messages})) == DISCORD


def test_discord_chat_exporters_html():
    def group(number, *texts):
        reply = "<div class=chatlog__reply><div class=chatlog__reply-author>Cedar</div>Old.</div>"
        author = f"<div><span class=chatlog__author data-user-id={number}>Alder</span></div>"
        contents = "".join(
            f'<div class="chatlog__content chatlog__markdown">'
            "<span class=chatlog__markdown-preserve>"
            f"{text}</span><span class=chatlog__edited-timestamp>(edited)</span></div>"
            for text in texts
        )
        return f"<div class=chatlog__message-group>{reply}{author}{contents}</div>"

    page = group(1, "One.", "Two.") + group(2, "<div class=chatlog__markdown-quote>One.</div>No.")
    assert spoken("a.html", page) == DISCORD


def test_discord_chat_exporters_text():
    rule = "=" * 62
    text = (
        f"{rule}\nGuild: Club\nChannel: general\n{rule}\n\n[3/4/2024 10:00 AM] alder_1\nOne.\n\n"
        "{Embed}\nA page's summary.\n\nAnd more of it.\n\n\n[3/4/2024 10:01 AM] 2birch (pinned)\n"
        f"No.\n\n\n[3/4/2024 10:02 AM] alder_1\nTwo.\n\n\n{rule}\nExported 3 message(s)\n{rule}\n"
    )
    assert spoken("a.txt", text) == {"alder_1": "One. Two.", "2birch": "No."}


def test_each_discord_package_has_its_own_owner():
    def channel(text):
        return json.dumps([{"ID": 1, "Timestamp": "", "Contents": text}]).encode()

    files = {
        "a/messages/index.json": b"{}",
        "a/messages/c1/messages.json": channel("One."),
        "a/messages/c1/channel.json": b'{"id": "1"}',
        "a/messages/c2/messages.json": channel("Two."),
        "a/messages/c3/messages.json": b"[]",
        "a/servers/notes.txt": b"Not a message.",
        "b/messages/c1/messages.json": channel("No."),
    }
    assert spoken("x.zip", zipped(files)) == {
        "The account's owner <x.zip/a/messages>": "One. Two.",
        "The account's owner <x.zip/b/messages>": "No.",
    }


def test_slack_takes_names_from_its_list_of_users():
    def day(*messages):
        return json.dumps([{"type": "message", "ts": "1.5", **m} for m in messages]).encode()

    files = {
        "users.json": json.dumps(
            [{"id": "U1", "name": "a", "profile": {"real_name": "Alder"}}]
        ).encode(),
        "channels.json": b'[{"id": "C1", "name": "general"}]',
        "general/2024-03-03.json": day({"user": "U2", "subtype": "channel_join", "text": "joined"}),
        "general/2024-03-04.json": day(
            {"user": "U1", "text": "<@U2> Hay &amp; <https://example.org|oats>."},
            {"user": "U2", "user_profile": {"real_name": "Alder"}, "text": "&gt; Hay\nNo."},
            {"user": "U1", "bot_id": "B1", "text": "A reminder."},
        ),
    }
    assert spoken("slack.zip", zipped(files)) == {"Alder <U1>": "Hay & oats.", "Alder <U2>": "No."}


def test_sms_and_mms():
    backup = """<?xml version='1.0' encoding='UTF-8' ?><!--File Created By SMS Backup--><smses>
    <sms address="+1 555-0101" type="1" body="One &#55357;&#56842;" contact_name="Alder"/>
    <sms address="+15550101" type="2" body="Mine.&#0;&#55357;" contact_name="Alder"/>
    <sms address="+15550101" type="1" body="Liked “Mine.”" contact_name="Alder"/>
    <mms address="+15550101~+15550102" msg_box="1" contact_name="Alder, Birch">
      <parts><part ct="application/smil" text="x"/><part ct="text/plain" text="Two."/></parts>
      <addrs><addr address="+15550101" type="151"/><addr address="+15550102" type="137"/></addrs>
    </mms>
    <mms address="+15550101" msg_box="2"><parts><part ct="text/plain" text="Too."/></parts></mms>
    </smses>"""
    assert spoken("sms.xml", backup) == {
        "Alder <+15550101>": "One 😊",
        "<+15550102>": "Two.",
        "The phone's owner <sms.xml>": "Mine. Too.",
    }


def transcript(form):
    cues = (
        ("Alder, A.", "It is"),
        ("Alder, A.", "so: hay &amp;\r\noats."),
        ("Birch (Guest)", "No."),
    )
    return "\ufeffWEBVTT\r\n\r\nNOTE made by a program\r\n\r\n" + "".join(
        f"{at}\r\n00:00:0{at}.000 --> 00:00:0{at}.900\r\n{form.format(*cue)}\r\n\r\n"
        for at, cue in enumerate(cues)
    )


@pytest.mark.parametrize("form", ["<v {}>{}</v>", "{}: {}"])
def test_transcripts_of_teams_and_zoom(form):
    assert spoken("a.vtt", transcript(form)) == {
        "Alder, A.": "It is so: hay & oats.",
        "Birch (Guest)": "No.",
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.vtt", transcript("{1}"), "speakers cannot be told apart"),
        ("a.json", '{"essay": "It is a long story."}', "is JSON data"),
        ("a.txt", '["It is a long story."]', "is JSON data"),
        ("a.json", '{"messages": [{"id": 1,\n"te', "line 2: is not valid JSON"),
        ("a.json", json.dumps({"messages": TELEGRAM[:1]}), "holds no typed message"),
        ("a.xml", "<smses/>", "holds no typed message"),
    ],
)
def test_what_has_no_senders_words_is_refused_with_the_cause(name, text, cause):
    assert cause in fault_of(name, text)


TURNS = ["are you there", "yes I am\nand I will wait", "can we go now?", "ok, if you like"] * 2


def conversation(stamp, names=("Alder", "Birch")):
    return "".join(f"{stamp.format(n=names[at % 2], m=10 + at)}{t}\n" for at, t in enumerate(TURNS))


@pytest.mark.parametrize(
    "names",
    [
        ("Alder", "Birch [work]"),
        ("[club] Alder", "Birch (2)"),
        ("Con Alder", "+44 7700 900123"),
        ("Alder 🌳", "Birch - the one from the boat club"),
    ],
)
@pytest.mark.parametrize(
    "stamp",
    [
        "04.03.24, 8:{m} abends - {n}: ",
        "4/3/24 9:{m} de la noche - {n}: ",
        "2024-03-04 21 h {m} - {n} : ",
        "[4/3/24, 9:{m}:05 p.\u202fm.] {n}: ",
        "2024. 3. 4. 오후 9:{m} - {n}: ",
        "2024年3月4日 午後9:{m} - {n}: ",
        "٤\u200f/٣\u200f/٢٠٢٤، ٩:{m} م - {n}: ",
        "[21:{m}, 04/03/2024] {n}: ",
        "{n}, [4 Mar 2024 at 21:{m}:00]\n",
    ],
)
def test_a_stamp_is_known_by_its_shape(stamp, names):
    assert spoken("a.txt", conversation(stamp, names)) == {
        name: " ".join(" ".join(TURNS[at::2]).split()) for at, name in enumerate(names)
    }


@pytest.mark.parametrize("stamp", ["{n}  9:{m} PM\n", "[21:{m}] {n}: ", "{n} (21:{m}): "])
def test_a_name_may_have_brackets_in_any_stamp(stamp):
    names = ("Alder", "Birch [work]")
    assert spoken("a.txt", conversation(stamp, names)).keys() == set(names)


@pytest.mark.parametrize(
    ("notices", "edit", "event"),
    [
        (
            ["<Media omitted>", "You deleted this message", "Missed voice call"],
            "<This message was edited>",
            'Birch changed the subject to "Plans: May"',
        ),
        (
            ["<Medien ausgeschlossen>", "Diese Nachricht wurde gelöscht.", "Verpasster Videoanruf"],
            "<Diese Nachricht wurde bearbeitet.>",
            "Birch hat den Betreff zu „Plan: Mai“ geändert",
        ),
        (
            ["<Médias omis>", "Ce message a été supprimé.", "a.jpg (fichier joint)"],
            "<Ce message a été modifié>",
            "Birch a modifié la description du groupe\nUne ligne de plus",
        ),
        (
            ["<Multimedia omitido>", "Eliminaste este mensaje.", "Llamada de voz perdida"],
            "<Se editó este mensaje.>",
            "Birch salió del grupo",
        ),
    ],
)
def test_notices_go_in_every_language(notices, edit, event):
    lines = [f"Alder: {text}" for text in (*notices, f"{notices[0]}\nOne.", f"Two. {edit}")]
    text = "".join(f"04.03.24, 10:00 - {line}\n" for line in (*lines, event, "Birch: No."))
    assert spoken("a.txt", text) == {"Alder": "One. Two.", "Birch": "No."}
