"""The forms in which chat programs write a message's time and sender."""

import re

from posnoise_core.documents.apparatus.code import LOG_LEVEL
from posnoise_core.documents.apparatus.cues import (
    MONTH,
    NEAR_DAY,
    NUMERIC_DATE,
    TIME,
    in_any_language,
)

_DAY = (
    rf"(?:(?:[A-Z][a-z]{{2,8}},? )?(?:{NUMERIC_DATE}\.?|\d\d?/\d\d?|{MONTH} \d\d?,? \d{{4}}"
    rf"|\d\d?\.? {MONTH},? \d{{4}})|Today|Yesterday)"
)
# Phones write "9:10 in the evening", "klo 21.10" and "下午9:10".
_CLOCK = (
    rf"(?:(?:at|um|à|klo|kl\.|a las) |[上下中]午|晚上|早上)?{TIME}(?: (?:in the \w+|at night|Uhr))?"
)
_WHEN = rf"(?:{_DAY},?[ T] ?{_CLOCK}|{TIME},? {_DAY}|\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?)"
# Phones word the date and the time of day in many ways, so these are known by their shape.
_DAY_SHAPE = (
    r"(?:[^\W\d]{1,10}\.?,? )?(?:\d{1,4}\W{0,2}[./年년-] ?\d\d?\W{0,2}[./月월-] ?\d{1,4}"
    r"|\d\d?\.?[ -](?:de )?[^\W\d]{3,10}\.?[ -](?:de )?\d{2,4}|[^\W\d]{3,10}\.? \d\d?, \d{4})"
)
_CLOCK_SHAPE = r"\d\d? ?[:.h] ?\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\[\]:]{0,24}?"
_WHEN_SHAPE = (
    rf"(?:{_DAY_SHAPE}{_WORDS}(?<!\d){_CLOCK_SHAPE}{_WORDS}(?:[+-]\d\d:?\d\d)?"
    rf"|{_WORDS}{_CLOCK_SHAPE}{_WORDS}{_DAY_SHAPE})"
)
_MARKS = "[\u200e\u200f\ufeff]?"
_DATED = rf"(?:\[{_WHEN_SHAPE}\]:?|(?=.{{0,12}}\d){_WHEN_SHAPE} [-–—])[ \t]+"
_NO_LOG = rf"(?![^:\n]{{0,40}}(?:\b{LOG_LEVEL}\b|\[(?:error|warn|info|debug|notice|\d+)\]))"
_NO_NAME = rf"(?!{LOG_LEVEL}\b|{in_any_language('not_names')}\b|{NEAR_DAY}.{{0,8}}\d:\d)"
_SENDER = (
    rf"{_NO_NAME}(?P<sender>[^\s:\[<][^:\t\n\[\]]{{0,59}}?(?: \[[^\W\d][^:\n\[\]]{{0,30}}\])?)"
)
_ANY_SENDER = rf"{_NO_LOG}(?!{in_any_language('not_names')} ?:)(?P<sender>[^\s:][^:\t\n]{{0,99}}?)"
# What people add to a name: "(work)", "[TAG]" or an emoji.
_TAG = (
    r"(?: ?(?:\([^\W\d][^()\n:]{0,30}\)|\[[^\W\d][^\[\]\n:]{0,30}\]"
    r"|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]{1,6})){0,2}"
)
_FIRST_WORD, _FURTHER_WORD = r"[^\W\d][\w.'’#-]{0,30}", r" [^\W\d][\w.'’-]{0,30}"
_NAME = rf"{_NO_NAME}(?P<sender>(?! ){_TAG} ?{_FIRST_WORD}(?:{_FURTHER_WORD}){{0,2}}{_TAG})"
# After a date in brackets, also "Surname, First" and longer names.
_LONG_NAME = (
    rf"{_NO_NAME}(?P<sender>{_TAG} ?\w[\w.'’#-]{{0,31}}"
    rf"(?:,? (?![a-z]{{4}})[\w.'’-]{{1,30}}){{0,4}}{_TAG})"
)
_NO_SENTENCE = r"(?=[A-Z])(?!.{0,99}(?:[a-z]{2}[.!?]\n| [a-z]{4}))"
_DAY_AND_TIME = rf"(?:{_WHEN_SHAPE}|{_DAY},? {_CLOCK})"
_AFTER_TIME = rf"(?:[\[(]{_WHEN}[\])]:?|{_WHEN}(?: [-–—])?)[ \t]+"
# Of two forms that fit equally often, the earlier counts.
STAMPS = [
    rf"(?m)^{_MARKS}{form}"
    for form in (
        rf"{_DATED}{_ANY_SENDER} ?[:：](?:[ \t]+|$)",  # WhatsApp
        rf"{_AFTER_TIME}(?:From +)?{_SENDER}(?: +to +Everyone)? ?:(?:[ \t]+|$)",  # Zoom
        rf"(?:{_AFTER_TIME})?<[ @+]?(?P<sender>[^\s<>/]{{1,30}})>[ \t]+",  # IRC
        rf"{_NAME} [\[(]{_WHEN}[\])]: ?",  # Skype
        rf"{_WHEN}\t{_NAME}\t",  # LINE
        rf"(?P<sender>\S.{{0,79}}?)(?:, \[| — ){_DAY_AND_TIME}\]? *\n",  # Telegram
        rf"{_NAME}(?:,| [-–—])?[ \t]+\[?{_WHEN}\]?[ \t]*\n",  # Discord, Slack
        rf"(?=[A-Z]){_NAME}\n +{_WHEN}[ \t]*\n",  # Slack
        rf"\[(?:{_WHEN}|{_WHEN_SHAPE})\] {_LONG_NAME}[ \t]*\n",  # Teams
        rf"{_DAY},? +{TIME}(?: \(Read .{{1,60}}\))?\n{_NO_SENTENCE}{_NAME}\n",  # iMessage
    )
]
_CAPITALISED = r"[A-ZÀ-Þ][\w.'’-]{0,20}"
NAME_ALONE = re.compile(
    rf"(?m)^{_NO_NAME}(?P<sender>{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}{_TAG}):[ \t]+(?![\"“(])"
)
EVENT = re.compile(
    rf"(?m)^{_MARKS}(?:{_DATED}|{_AFTER_TIME}).*\n?|^(?:\*\*\*|===|-!-|--- (?:Day|Log)) .*\n?"
)
DATED_LINE = re.compile(rf"(?m)^{_MARKS}{_DATED}")
# A stamp that is more than a time, and so opens an export even if few follow.
FULL_STAMP = re.compile(rf"(?:{_DAY}|{_DAY_SHAPE}|\[\d).*[:：>]\s*$")
# Every stamp has a time or an angle bracket. Prose seldom has, and the forms are slow.
SIGN_OF_STAMP = re.compile(rf"{_CLOCK_SHAPE}|<")
