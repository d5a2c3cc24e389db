"""The whole state in one file. docs/sharing.md describes the format."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metricsgui.model import Scenario
    from metricsgui.model.layout import Layout

SUFFIX = ".mgui"

Progress = Callable[[float], object]  # is told the fraction done, and may raise to cancel


def save(path: Path, scenario: Scenario, layout: Layout, progress: Progress | None = None) -> None:
    from metricsgui.io.document import archive

    archive.write(path, scenario, layout, progress or float)


def load(path: Path, progress: Progress | None = None) -> tuple[Scenario, Layout]:
    from metricsgui.io.document import archive

    return archive.read(path, progress or float)
