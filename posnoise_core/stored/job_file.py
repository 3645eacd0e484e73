"""A class, a ranking, a grouping or a scan as one file: its own part of the workspace, zipped."""

import json

from posnoise_core.errors import InputError
from posnoise_core.intake import saved_files
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.intake.readers.archives import unzipped, zipped
from posnoise_core.stored.workspace_parts import Part, PartsReader, index_of, part_bytes
from posnoise_core.workspace.workspace import JOBS, Workspace


def to_bytes(job: str, own: Workspace) -> bytes:
    members: dict[str, bytes] = {}

    def store(part: Part) -> str:
        members[f"parts/{(name := f'{len(members)}.zip')}"] = part_bytes(part)
        return name

    index = json.dumps(index_of(own, store), indent=1).encode()
    return zipped({f"{job}.json": index, **members})


def from_bytes(name: str, data: bytes, wanted: str = "") -> tuple[str, Workspace]:
    """Return the job's name and its workspace. With `wanted`, any other job is refused."""
    members = unzipped(name, data, 4 * MAX_MEGABYTES)
    if not (job := saved_files.kind_of(members)):
        raise InputError(f"{name}: is damaged, or is not a file that the app saved.")
    if job not in ((wanted,) if wanted else JOBS):
        raise saved_files.misplaced(name, job)
    reader = PartsReader(name, members[f"{job}.json"], lambda part: members[f"parts/{part}"])
    workspace = reader.workspace()
    if reader.damaged:  # a result without a part of its inputs would mislead
        raise InputError(f"{name}: is damaged in {', '.join(reader.damaged.values())}.")
    return job, workspace
