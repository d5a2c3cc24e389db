"""Which part of the manual is about what is on screen."""

from PySide6.QtWidgets import QWidget

from metricsgui.text.language import language
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.segments import Tabs

CONTENTS = "README.md"
_TEACHING, _EDITOR = "teaching.md", "teaching.md#write-your-own-lesson"
_EXERCISES, _SHEETS = "lessons.md#exercises", "teaching.md#set-the-homework"
_JUDGING, _WEAK_SPOTS = "decide.md#judging-on-other-cases", "compare.md#weak-spots"
_IN_SPANISH = {
    _EXERCISES: "ensenar.md#ejercicios",
    _SHEETS: "ensenar.md#tareas-y-exámenes",
    CONTENTS: "inicio-rapido.md",
    _TEACHING: "ensenar.md",
    _EDITOR: "ensenar.md#el-editor",
}
_OF_PAGES = {
    "explore": CONTENTS,
    "classes": "metrics.md#many-classes",
    "compare": "compare.md",
    "groups": "compare.md#groups",
    "decide": "decide.md",
    "lab": "metrics.md#the-lab",
    "lessons": _TEACHING,
    "metrics": "metrics.md",
    "path": "metrics.md#the-advice",
}
_OF_DECIDE_TABS = {
    "beliefs": "decide.md#metrics-choices",
    "threshold": "decide.md#best-threshold",
    "cut_offs": "decide.md#cut-offs",
    "benefit": "decide.md#cost-and-benefit",
    "calibration": "decide.md#calibration",
    "post_test": "decide.md#after-a-result",
}
# By their classes' names, since importing them all would make F1 slow.
_OF_WIDGETS = {
    "LessonEditor": _EDITOR,
    "Practice": _EXERCISES,
    "WorksheetDialog": _SHEETS,
    "ImportDialog": "files.md#the-dialog",
    "MatchDialog": "compare.md#a-test-from-a-file",
    "PaperDialog": "compare.md#a-test-from-a-paper",
    "PlanDialog": "intervals.md#the-size-of-a-study",
    "ReportDialog": "sharing.md#reports",
    "FigureDialog": "sharing.md#figures",
    "RequirementsDialog": "command-line.md#requirements",
    "RowsDialog": "compare.md#the-rows-of-a-cell",
    "SplitDialog": _JUDGING,
    "WeighingDialog": "decide.md#metrics-choices",
}


def page_in_view(window: QWidget, store: Store) -> str:
    """The manual's page for that dialog, or for what the window shows."""
    for widget in (window, *window.findChildren(QWidget)):
        if widget.isVisible() and type(widget).__name__ in _OF_WIDGETS:
            return _OF_WIDGETS[type(widget).__name__]
    layout = store.layout
    if store.borrowed:
        return _TEACHING
    if layout.page == "groups" and layout.group_view == "weak_spots":
        return _WEAK_SPOTS
    if layout.page == "decide":
        tab = next((t.value() for t in window.findChildren(Tabs) if t.isVisible()), None)
        if tab == "threshold" and store.scenario.test.choosing:
            return _JUDGING
        return _OF_DECIDE_TABS.get(str(tab), "decide.md")
    return _OF_PAGES[layout.page]


def translated(page: str) -> str:
    """In the language in force, if it has been written in it."""
    return _IN_SPANISH.get(page, page) if language() == "es" else page
