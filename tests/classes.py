"""The example class, saved as teachers and course sites save one."""

from collections import defaultdict

from posnoise_core.intake.readers.archives import zipped
from posnoise_core.teaching import example_collections

PROMPT = (
    "Describe the state of the nation as you find it, and say which three measures you would "
    "recommend to the Congress in the coming year.\n\n"
)


def texts():
    """By student, the new text and then the earlier ones. Coolidge's new one is not his own."""
    by_student = defaultdict(list)
    for name, data in (file for side in example_collections.a_class() for file in side):
        by_student[name.split("/")[1].removesuffix(".txt")].append(data.decode())
    return dict(by_student)


def export(pattern, students, which, first_number=100):
    """`pattern` may use `name`, `lower` and `number`."""
    return zipped(
        {
            pattern.format(name=name, lower=name.lower(), number=number): own[which].encode()
            for number, (name, own) in enumerate(students.items(), start=first_number)
        }
    )


def write(folder, files):
    for name, data in files.items() if isinstance(files, dict) else files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder
