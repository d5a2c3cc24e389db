"""The sections of a report, in order. Each has a file named after it, and a row in `SECTIONS`.

A builder makes each value once, as a `Number`, and yields it twice over: in a `Data`, which gives
it its place in the JSON, and in a `Table` or, if only sentences quote it, in a `Quoted`.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from metricsgui.io.reports import paper
from metricsgui.io.reports.subject import Subject
from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import BUDGETS
from metricsgui.model.editing.classes import has_models
from metricsgui.model.errors.cell_rows import has_rows
from metricsgui.model.evidence.band_edges import edges_in_force
from metricsgui.text.blocks import Node
from metricsgui.text.studies.decide import NOW_WHAT


class Recipe(NamedTuple):
    id: str
    title: str
    build: Callable[[Subject], Iterable[Node]]  # with no blocks, the section is not printed
    applies: Callable[[Subject], bool]
    heading: str = ""  # for people, where the title that the CSV keeps would not always suit
    stands_for: str = ""  # the section whose tick it shares

    @property
    def tick(self) -> str:
        return self.stands_for or self.id


def _section(place: str, title: str, applies: Callable[[Subject], bool], **more: str) -> Recipe:
    """It is named after its file, which is imported only for a report that has it."""
    name, build = place.rpartition(".")[2], _builder(f"{__name__}.{place}")
    return Recipe(name, title, build, applies, **more)


def _on_paper(name: str, title: str, applies: Callable[[Subject], bool]) -> Recipe:
    """A section of `paper`, which the JSON and the CSV do without."""
    build = _builder(f"{paper.__name__}.{name}")
    return Recipe(name, title, build, lambda subject: subject.for_people and applies(subject))


def _builder(module: str) -> Callable[[Subject], Iterable[Node]]:
    return lambda subject: import_module(module).build(subject)


def always(_subject: Subject) -> bool:
    return True


def two_classes(subject: Subject) -> bool:
    return subject.binary


def many_classes(subject: Subject) -> bool:
    return subject.scenario.multiclass is not None


def several_models(subject: Subject) -> bool:
    return has_models(subject.scenario)


def several_tests(subject: Subject) -> bool:
    return subject.compares


def seeks_weak_spots(subject: Subject) -> bool:
    return subject.scenario.weak_spots and has_rows(subject.analysis.test)


def lists_errors(subject: Subject) -> bool:
    return subject.scenario.worst_errors > 0 and has_rows(subject.analysis.test)


def not_side_by_side(subject: Subject) -> bool:
    return subject.binary and not (subject.for_people and several_tests(subject))


def read_from_rows(subject: Subject) -> bool:
    scenario = subject.scenario
    return scenario.source.rows_used is not None and not all(test.own for test in scenario.tests)


def lost_rows(subject: Subject) -> bool:
    source = subject.scenario.source
    return bool(source.left_out or source.rows_filtered) and not subject.scenario.test.own


def judged_apart(subject: Subject) -> bool:
    return any(test.scores and test.choosing for test in subject.scenario.tests)


def recalibrated(subject: Subject) -> bool:
    return subject.binary and any(test.correction for test in subject.scenario.tests)


def has_a_plan(subject: Subject) -> bool:
    return subject.scenario.plan is not None


def has_groups(subject: Subject) -> bool:
    return subject.analysis.test.has_column(subject.scenario.by)


def has_bands(subject: Subject) -> bool:
    tests = subject.scenario.tests
    return subject.binary and any(t.scores and edges_in_force(t.scores, t.bands) for t in tests)


def _scored(asked: Callable[[Scenario], object]) -> Callable[[Subject], bool]:
    """For a section on real scores, which the user asked for."""

    def applies(subject: Subject) -> bool:
        return bool(subject.binary and subject.analysis.scores and asked(subject.scenario))

    return applies


SECTIONS = [
    _on_paper("summary", Phrase("Summary"), always),
    _section("data", Phrase("Data"), always),
    _section(
        "requirements", Phrase("Requirements"), lambda subject: bool(subject.scenario.requirements)
    ),
    _on_paper("flow", Phrase("Flow of the cases"), read_from_rows),
    _section("left_out", Phrase("Rows left out"), lost_rows),
    _section("classes.class_models", Phrase("The models compared"), several_models),
    _section("classes.class_matrix", Phrase("Confusion matrix of all the classes"), many_classes),
    _section("classes.class_advice", Phrase("Which average should I report?"), many_classes),
    _section("classes.averages", Phrase("All the classes together"), many_classes),
    _section("classes.per_class", Phrase("Class by class"), many_classes),
    _section("classes.confusions", Phrase("Commonest confusions"), many_classes),
    _on_paper("table2", Phrase("Table 2: the accuracy of each test"), two_classes),
    _section("comparing.side_by_side", Phrase("Side by side"), several_tests, stands_for="metrics"),
    _section("comparing.winners", Phrase("Which test wins where"), several_tests),
    _section("comparing.differences", Phrase("Is the difference real?"), several_tests),
    _section("matrix", Phrase("Confusion matrix"), two_classes),
    _section("holdout.validation", Phrase("Chosen on some cases, judged on others"), judged_apart),
    _section("advice", Phrase("Which metric should I use?"), two_classes),
    _section("metrics", Phrase("Metrics"), not_side_by_side),
    _section("plots", Phrase("Plots"), two_classes),
    _section("groups", Phrase("Group by group"), has_groups),
    _section("post_test", NOW_WHAT, two_classes, heading=Phrase("What a result means")),
    _section("thresholds", Phrase("Best thresholds"), two_classes),
    _section(
        "cut_offs.partial_area",
        Phrase("The start of the ROC curve"),
        _scored(lambda scenario: scenario.max_fpr),
    ),
    _section(
        "cut_offs.budget",
        Phrase("Alert budget"),
        _scored(lambda scenario: scenario.test.rule and scenario.test.rule.criterion in BUDGETS),
    ),
    _section(
        "cut_offs.grey_zone",
        Phrase("Grey zone"),
        _scored(lambda scenario: scenario.grey_zone and all(scenario.test.chooser.sizes)),
    ),
    _section("cut_offs.bands", Phrase("Likelihood ratios by band"), has_bands),
    _section(
        "cut_offs.cut_offs",
        Phrase("Table of cut-offs"),
        _scored(lambda scenario: "cut_offs" in scenario.added_sections),
    ),
    _section("beliefs", Phrase("What would each metric choose?"), two_classes),
    _section("holdout.recalibration", Phrase("Recalibration"), recalibrated),
    _section("calibration", Phrase("Calibration"), two_classes),
    _section("weak_spots", Phrase("Weak spots"), seeks_weak_spots),
    _section("worst_errors", Phrase("Worst errors"), lists_errors),
    _section("planning", Phrase("Size of the study"), has_a_plan),
    _section("methods", Phrase("Methods"), lambda subject: subject.binary or subject.for_people),
    _on_paper("command", Phrase("Reproducing this report"), always),
    _on_paper("checklist", Phrase("Left for the authors"), always),
]
