"""Runs every benchmark, or those named as arguments. docs/benchmarks.md has the method."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

NAMES = (
    "start",
    "drag",
    "pages",
    "areas",
    "load",
    "opening",
    "bootstrap",
    "validation",
    "documents",
    "bundle_start",
)


def main(names):
    with tempfile.TemporaryDirectory() as home:
        # Settings of their own, and compiled modules kept, as in an installed program.
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for name in names or NAMES:
            print(f"\n== {name}", flush=True)
            script = Path(__file__).with_name(f"{name}.py")
            subprocess.run([sys.executable, script], env=environment, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
