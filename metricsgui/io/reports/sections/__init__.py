"""The sections of a report, in order. Each has a file here, and a row in `SECTIONS`.

A builder makes each value once, as a `Number`, and yields it twice over: in a `Data`, which gives
it its place in the JSON, and in a `Table` or, if only sentences quote it, in a `Quoted`.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from metricsgui.io.reports.sections import (
    advice,
    averages,
    beliefs,
    calibration,
    class_advice,
    class_matrix,
    confusions,
    data,
    differences,
    left_out,
    matrix,
    methods,
    metrics,
    per_class,
    plots,
    post_test,
    side_by_side,
    thresholds,
    winners,
)
from metricsgui.io.reports.subject import Subject
from metricsgui.model.base.messages import Phrase
from metricsgui.text.blocks import Node
from metricsgui.text.studies.decide import NOW_WHAT


class Recipe(NamedTuple):
    id: str
    title: str
    build: Callable[[Subject], Iterable[Node]]  # with no blocks, the section is not printed
    applies: Callable[[Subject], bool]


def always(_subject: Subject) -> bool:
    return True


def two_classes(subject: Subject) -> bool:
    return subject.binary


def many_classes(subject: Subject) -> bool:
    return subject.scenario.multiclass is not None


def several_tests(subject: Subject) -> bool:
    return len(subject.scenario.tests) > 1


SECTIONS = [
    Recipe("data", Phrase("Data"), data.build, always),
    Recipe("left_out", Phrase("Rows left out"), left_out.build, left_out.applies),
    Recipe(
        "class_matrix",
        Phrase("Confusion matrix of all the classes"),
        class_matrix.build,
        many_classes,
    ),
    Recipe(
        "class_advice", Phrase("Which average should I report?"), class_advice.build, many_classes
    ),
    Recipe("averages", Phrase("All the classes together"), averages.build, many_classes),
    Recipe("per_class", Phrase("Class by class"), per_class.build, many_classes),
    Recipe("confusions", Phrase("Commonest confusions"), confusions.build, many_classes),
    Recipe("side_by_side", Phrase("Side by side"), side_by_side.build, several_tests),
    Recipe("winners", Phrase("Which test wins where"), winners.build, several_tests),
    Recipe("differences", Phrase("Is the difference real?"), differences.build, several_tests),
    Recipe("matrix", Phrase("Confusion matrix"), matrix.build, two_classes),
    Recipe("advice", Phrase("Which metric should I use?"), advice.build, two_classes),
    Recipe("metrics", Phrase("Metrics"), metrics.build, two_classes),
    Recipe("plots", Phrase("Plots"), plots.build, two_classes),
    Recipe("post_test", NOW_WHAT, post_test.build, two_classes),
    Recipe("thresholds", Phrase("Best thresholds"), thresholds.build, two_classes),
    Recipe("beliefs", Phrase("What would each metric choose?"), beliefs.build, two_classes),
    Recipe("calibration", Phrase("Calibration"), calibration.build, two_classes),
    Recipe("methods", Phrase("Methods"), methods.build, two_classes),
]
