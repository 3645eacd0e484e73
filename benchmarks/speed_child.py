"""Run one `posnoise` command with the model loaded, and print its time and peak memory."""

import json
import resource
import sys
import time

from threadpoolctl import threadpool_limits

from posnoise_core.cli import console
from posnoise_core.cli.main import main

if __name__ == "__main__":
    console.tag("Warm up.")
    with threadpool_limits(1):
        start = time.process_time()
        status = main(sys.argv[1:])
    seconds = time.process_time() - start
    print("\n" + json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000]))
    sys.exit(status)
