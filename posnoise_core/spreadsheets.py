"""Write a workbook in memory, with every text as text."""

import io
from collections.abc import Mapping, Sequence

from posnoise_core.errors import InputError

_MOST_COLUMN_WIDTH = 70
_DATE = "yyyy-mm-dd hh:mm"
Rows = Sequence[Sequence[object]]


def to_xlsx(sheets: Mapping[str, Rows], *, has_headers: bool = False) -> bytes:
    """Return the workbook. openpyxl would write each sheet to a temporary file."""
    import xlsxwriter  # type: ignore[import-untyped]

    options = {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    book = xlsxwriter.Workbook(file := io.BytesIO(), options | {"default_date_format": _DATE})
    # So that "=1+1" stays text, also after the cell is edited.
    quoted, bold = book.add_format({"quote_prefix": True}), book.add_format({"bold": True})
    decimals = book.add_format({"num_format": "0.00"}) if has_headers else None
    for title, rows in sheets.items():
        sheet = book.add_worksheet(title)
        for number, row in enumerate(rows):
            for at, value in enumerate(row):
                if isinstance(value, str):
                    look = quoted if value.startswith(("=", "+", "-", "@")) else None
                    look = bold if has_headers and not number else look
                    failed = sheet.write_string(number, at, value, look)
                else:
                    failed = sheet.write(
                        number, at, value, decimals if isinstance(value, float) else None
                    )
                if failed:
                    raise InputError(
                        f'Row {number + 1:,} of "{title}" is too large for a workbook.'
                    )
        if has_headers:
            sheet.freeze_panes(1, 0)
            for at, column in enumerate(zip(*rows, strict=True)):
                longest = max(len(cell) if isinstance(cell, str) else 8 for cell in column)
                sheet.set_column(at, at, min(_MOST_COLUMN_WIDTH, longest + 2))
    book.close()
    return file.getvalue()
