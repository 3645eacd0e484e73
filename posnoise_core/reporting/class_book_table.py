"""Each student's results over time."""

from posnoise_core.reporting.blocks import Cell, Table
from posnoise_core.workspace.class_book import EARLIER_WORK, ClassBook


def table(book: ClassBook) -> Table:
    titles = [title for title in book.assignments if title != EARLIER_WORK]
    cells: dict[str, dict[str, str]] = {student: {} for student in book.students}
    texts = dict.fromkeys(book.students, 0)
    for one in book.entries:
        cells[one.student][one.assignment] = one.summary + (f" ({one.note})" if one.note else "")
        texts[one.student] += len(one.documents) * one.is_baseline
    rows: list[list[Cell]] = [
        [student, texts[student], *(own.get(title, "") for title in titles)]
        for student, own in cells.items()
    ]
    header = ["Student", "Texts in the baseline", *(f"{n}. {t}" for n, t in enumerate(titles, 1))]
    return Table("Over time", header, rows)
