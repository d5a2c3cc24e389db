"""The whole state in one file. docs/sharing.md describes the format."""

from pathlib import Path

from metricsgui.model import Scenario
from metricsgui.model.evidence.dataset import Progress, unwatched
from metricsgui.model.layout import Layout

SUFFIX = ".mgui"


def save(path: Path, scenario: Scenario, layout: Layout, progress: Progress = unwatched) -> None:
    from metricsgui.io.document import archive

    archive.write(path, scenario, layout, progress)


def load(path: Path, progress: Progress = unwatched) -> tuple[Scenario, Layout]:
    from metricsgui.io.document import archive

    return archive.read(path, progress)
