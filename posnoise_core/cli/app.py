"""Open the workbench in the browser."""

import argparse
from importlib.util import find_spec

from posnoise_core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")


def run(options: argparse.Namespace) -> int:
    if options.port is not None and not 0 < options.port < 2**16:
        raise InputError(f"--port is {options.port}, but must be from 1 to 65535.")
    if not find_spec("streamlit"):
        raise InputError(
            "The app needs Streamlit, which is not installed. It does not run on Python for "
            "Windows on Arm. Install the x64 Python, which does run there, and with it: "
            'pip install ".[app]"'
        )
    from posnoise_core.ui.server import serve  # the other commands do not load Streamlit

    serve(options.port)
    return 0
