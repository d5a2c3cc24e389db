"""`metricsgui` opens the window; `metricsgui report` writes the same analysis without one."""

import atexit
import gc
import os
import sys


def main(argv: list[str] | None = None) -> int:
    if argv is None:  # the libraries' objects are no garbage: looking costs a tenth of a short run
        argv = sys.argv[1:]
        gc.set_threshold(100_000)
        if argv[:1] == ["report"]:
            atexit.register(gc.freeze)
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin on our cores
    from metricsgui.cli.commands import run  # here, so that loading numpy gains from that too

    return run(argv)
