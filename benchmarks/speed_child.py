"""Run one `posnoise` command with the model loaded, and print its time and peak memory."""

import json
import re
import sys
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

from posnoise_core.cli import console
from posnoise_core.cli.main import main
from posnoise_core.languages import default_language

if __name__ == "__main__":
    console.tagger(default_language())("Warm up.")
    with threadpool_limits(1):
        start = time.process_time()
        status = main(sys.argv[1:])
    seconds = time.process_time() - start
    # Linux only. getrusage would report the parent's peak.
    (kilobytes,) = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    print("\n" + json.dumps([seconds, int(kilobytes) * 1024 / 10**6]))
    sys.exit(status)
