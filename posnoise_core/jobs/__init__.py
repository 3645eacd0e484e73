"""What each job on many texts does with a workspace, alike for its page and `posnoise repeat`."""

from posnoise_core.jobs import group, rank, scan, screen
from posnoise_core.jobs.contract import JobKind

KINDS: dict[str, JobKind] = {
    kind.name: kind for kind in (screen.KIND, rank.KIND, group.KIND, scan.KIND)
}
