"""Parse the command line, run one command, and turn failures into one line and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from posnoise_core.cli import (
    app,
    audit,
    build,
    calibrate,
    evaluate,
    group,
    mask,
    read,
    scan,
    screen,
    verify,
)
from posnoise_core.cli.console import BAD_INPUT, add_language_argument, explained, tell
from posnoise_core.errors import InputError, WorkbenchError

_COMMANDS = {
    "app": app,
    "read": read,
    "mask": mask,
    "verify": verify,
    "screen": screen,
    "group": group,
    "scan": scan,
    "calibrate": calibrate,
    "evaluate": evaluate,
    "audit": audit,
    "build": build,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe lacks "Ø"
    parser = _Parser(
        prog="posnoise",
        description="Mask the topic of texts, and verify their authorship.",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command in _COMMANDS.items():
        subparser = commands.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.add_arguments(subparser)
        if command is not app:
            add_language_argument(subparser)
        subparser.set_defaults(run=command.run)
    try:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except WorkbenchError as error:
        tell(explained(error))
    except BrokenPipeError:  # as under `| head`; Python would complain again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        tell(f"{error.filename or 'output'}: {error.strerror}.")
    except KeyboardInterrupt:
        return 130
    return BAD_INPUT
