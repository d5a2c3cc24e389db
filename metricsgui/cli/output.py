"""Where a command's result goes: a file, or standard output."""

import sys
from pathlib import Path

from metricsgui.io.atomic import write_atomically
from metricsgui.model import InputError


def check(output: Path | None, kind: str, inputs: list[Path]) -> None:
    """Before any work is done."""
    if kind == "pdf" and output is None and sys.stdout.isatty():
        raise InputError("A PDF cannot go to the terminal: give --output.")
    if output and output.resolve() in (path.resolve() for path in inputs):
        raise InputError("--output would overwrite the file being read.")


def deliver(content: bytes, output: Path | None) -> None:
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
