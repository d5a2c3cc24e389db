"""A lesson's two handouts, with the figures of its steps."""

from contextlib import ExitStack

from shiboken6 import delete

from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.worksheets.handout import handout
from metricsgui.model.evidence.dataset import Progress, counting, unwatched
from metricsgui.text.language import say
from metricsgui.view.export import report
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.pages.lab.page import LabPage
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting

_ZOOM = 0.7  # so that a page holds two steps or three


def render(lesson: Lesson, kind: str, progress: Progress = unwatched) -> list[bytes]:
    report.start_qt()
    return [_render(lesson, answered, kind) for answered in counting((False, True), progress)]


def _render(lesson: Lesson, answered: bool, kind: str) -> bytes:
    tree, figures = handout(lesson, answered)
    with painting.on_paper(), ExitStack() as made:
        sheets = {key: _sheet(*each, answered, made) for key, each in figures.items()}
        return report.written(tree, sheets, kind)


def _sheet(scene: Scene, name: str, answered: bool, made: ExitStack) -> Sheet:
    """On a store of its own, which hides just what the step hides."""
    store = Store(scene.scenario)
    made.callback(delete, store)
    store.layout, store.stage, store.concealed = scene.layout, scene.stage, not answered
    if name == "lab":
        page = LabPage(store)
        made.callback(delete, page)
        return Sheet.of(page.figure, say(page.figure.title))._replace(zoom=_ZOOM)
    sheet = report.sheet_of(name, store)
    made.callback(delete, sheet.figure)
    return sheet._replace(zoom=_ZOOM)
