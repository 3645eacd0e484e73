"""A report's file, in the format that its name asks for."""

from pathlib import PurePath

from posnoise_core.reporting import pdf, word, workbook
from posnoise_core.reporting.blocks import Report

_WRITERS = {".docx": word.to_bytes, ".xlsx": workbook.to_bytes}


def to_bytes(report: Report, name: str) -> bytes:
    return _WRITERS.get(PurePath(name).suffix.lower(), pdf.to_bytes)(report)
