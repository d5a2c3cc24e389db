"""The bundle's time to a painted window, against the source's. The goal is at most 1.3.

Build the bundle first. On a machine with no screen: xvfb-run -a python benchmarks/bundle_start.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import line, race

FOLDER = Path(__file__).resolve().parent.parent / "dist" / "metricsgui"
PROGRAMS = {"win32": "metricsgui.exe", "darwin": "metricsgui.app/Contents/MacOS/metricsgui"}


def main():
    bundle = FOLDER / PROGRAMS.get(sys.platform, "metricsgui")
    if not bundle.exists():
        print("No bundle to time. Build it with: python3 packaging/bootstrap.py bundle")
        return
    with tempfile.TemporaryDirectory() as folder:

        def start(*command):
            picture = Path(folder, "window.png")
            return lambda: subprocess.run([*command, "--screenshot", picture], check=True)

        starts = start(bundle), start(sys.executable, "-m", "metricsgui")
        race(*starts, rounds=1)  # fills the disk's cache, and Python's
        bundled, source = race(*starts, rounds=9)
    line("From source: start, paint, save a picture, quit", source)
    line("The bundle: the same", bundled, source, "the source's")


if __name__ == "__main__":
    main()
