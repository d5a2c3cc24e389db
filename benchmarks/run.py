"""Runs every benchmark, or those named as arguments. docs/benchmarks.md has the method."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

NAMES = (
    "start",
    "pauses",
    "drag",
    "pages",
    "groups",
    "areas",
    "evaluating",
    "load",
    "opening",
    "bootstrap",
    "validation",
    "documents",
    "growth",
    "bundle_start",
)


def main(names):
    failed = []
    with tempfile.TemporaryDirectory() as home:
        # Settings of their own, and compiled modules kept, as in an installed program.
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for name in names or NAMES:
            print(f"\n== {name}", flush=True)
            script = Path(__file__).with_name(f"{name}.py")
            if subprocess.run([sys.executable, script], env=environment, check=False).returncode:
                failed.append(name)
    return f"These failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
