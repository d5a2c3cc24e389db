"""Names the options in use that a step cannot keep.

The editor asks about each notice once, so different losses need different words, and one that
would not show in this step must wait for the step where it does.
"""

from dataclasses import fields
from typing import NamedTuple

from metricsgui.io.answers import ANSWERS, OF_THE_REPORT
from metricsgui.io.lessons.scene import Scene
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.layout import Layout

# Written in other terms, or of what has its own notice.
_FOLLOW_THE_STEP = (
    *("slots", "enlarged", "crowd", "compare_by", "rival"),
    *("group_view", "group_metric", "by", "weak_spots", "search_columns"),
)
_NEVER_SHOWN = ("show_model", "kept_columns", "worst_errors", *(a.field for a in OF_THE_REPORT))
_AS_USUAL = "cut_offs", "table"  # on which a lesson opens that tab anyway


class _Option(NamedTuple):
    name: Phrase
    page: str | None = None  # None: it can show on any
    tab: str | None = None  # of Decide

    def shows_in(self, layout: Layout) -> bool:
        in_tab = self.tab is None or layout.decide in (None, self.tab)
        return self.page in (None, layout.page) and in_tab


_CUT_OFFS = _Option(Phrase("any view of Cut-offs but its table"), "decide", "cut_offs")
_COLUMNS = _Option(Phrase("the rows and columns chosen for the table"), "decide", "cut_offs")
_SECOND_TEST = _Option(Phrase("the second test"), "decide", "post_test")
_LAB = _Option(Phrase("the Lab's zoom and its choice of tests"), "lab")
_METHOD = _Option(Phrase("the method chosen for the intervals"))
_OPTIONS = {
    **dict.fromkeys(("cut_offs", "grey_zone", "bands"), _CUT_OFFS),
    **dict.fromkeys(("cut_off_columns", "cut_offs_in_detail"), _COLUMNS),
    **dict.fromkeys(("second_test", "second_after_positive"), _SECOND_TEST),
    **dict.fromkeys(("lab_floor", "lab_zoomed", "lab_useful_only"), _LAB),
    **dict.fromkeys(("interval_method", "area_method"), _METHOD),
    "class_part": _Option(Phrase("the tab chosen for the classes' results"), "classes"),
    "compare": _Option(Phrase("any view of Compare but its first"), "compare"),
    "roc_axis": _Option(Phrase("the ROC curve's zoom")),
    "max_fpr": _Option(Phrase("the limit of the partial area")),
    "requirements": _Option(Phrase("the requirements")),
    "recalibrate": _Option(Phrase("the recalibration")),
}


def left_out(shown: Scene, kept: Scene) -> list[Notice]:
    lost = _differences(shown, kept)
    named = dict.fromkeys(_OPTIONS[field] for field in lost if field in _OPTIONS)
    notices = [
        Notice("This has no place in a lesson, and is left out: {option}.", {"option": each.name})
        for each in named
        if each.shows_in(shown.layout)
    ]
    if any(field not in _OPTIONS for field in lost):
        notices.append(Notice("Some options in use have no place in a lesson, and are left out."))
    return notices


def _differences(shown: Scene, kept: Scene) -> list[str]:
    """Found by comparing, so that an option with no name above is still noticed."""
    answers = [row for row in ANSWERS if not row.lesson]
    lost = [row.field for row in answers if row.value(shown.scenario) != row.value(kept.scenario)]
    for each in fields(Layout):
        chosen = getattr(shown.layout, each.name)
        if chosen != getattr(kept.layout, each.name) and (each.name, chosen) != _AS_USUAL:
            lost.append(each.name)
    return [field for field in lost if field not in (*_FOLLOW_THE_STEP, *_NEVER_SHOWN)]
