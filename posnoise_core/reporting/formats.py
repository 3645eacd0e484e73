"""A report's file, in the format that its name asks for."""

from pathlib import PurePath

from posnoise_core.reporting import pdf, word, workbook
from posnoise_core.reporting.blocks import Report

_WRITERS = {".docx": word.to_bytes, ".xlsx": workbook.to_bytes}


def to_bytes(report: Report, name: str) -> bytes:
    return _WRITERS.get(PurePath(name).suffix.lower(), pdf.to_bytes)(report)


def why_unavailable(name: str) -> str | None:
    return None if PurePath(name).suffix.lower() in _WRITERS else pdf.why_unavailable()
