"""Parse the command line, run one command, and turn failures into one line and exit status 2."""

import argparse
import atexit
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from posnoise_core.errors import InputError, WorkbenchError

_COMMANDS = (
    "app",
    "read",
    "mask",
    "verify",
    "screen",
    "group",
    "scan",
    "repeat",
    "calibrate",
    "evaluate",
    "audit",
    "build",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


class _Terminated(KeyboardInterrupt):
    """Raised on SIGTERM, so that partial files and workers are cleared away as on Ctrl+C."""


def _terminate(*_: object) -> NoReturn:
    raise _Terminated


def _discard_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _tune_process() -> None:
    """Tune the process for a short run. Call this before NumPy is imported."""
    # Our matrices are small, and further threads would only spin. `--jobs` uses more cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many lasting objects. Searching them for garbage takes a fifth of a start.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _tune_process()
        signal.signal(signal.SIGTERM, _terminate)
        arguments = sys.argv[1:]
    from posnoise_core.cli.console import BAD_INPUT, add_language_argument, explained, tell

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe lacks "Ø"
    parser = _Parser(
        prog="posnoise",
        description="Mask the topic of texts, and verify their authorship.",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # Importing every command would take longer than most verdicts do.
    for name in [one for one in arguments[:1] if one in _COMMANDS] or _COMMANDS:
        command = import_module(f"posnoise_core.cli.{name}")
        subparser = commands.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.add_arguments(subparser)
        if name != "app":
            add_language_argument(subparser)
        subparser.set_defaults(run=command.run)
    try:
        options = parser.parse_args(arguments)
        options.arguments, options.has_failed = arguments, False
        status: int = options.run(options)
        sys.stdout.flush()
        return BAD_INPUT if options.has_failed else status
    except WorkbenchError as error:
        tell(explained(error))
    except BrokenPipeError:  # as under `| head`; Python would complain again on exit
        _discard_output()
        return 141
    except OSError as error:
        tell(explained(error))
        if error.errno == errno.ENOSPC and not error.filename:
            _discard_output()
    except _Terminated:
        return 143
    except KeyboardInterrupt:
        return 130
    return BAD_INPUT
