"""The options that the window and the report share, and what they do to a scenario."""

import math
from dataclasses import dataclass, field, replace
from operator import call
from pathlib import Path
from typing import Any

from metricsgui.io.document import SUFFIX
from metricsgui.io.tables.request import Request
from metricsgui.model import Analysis, InputError, Matrix, Priority, Rates, Scenario, analyse
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.decision_rule import BUDGETS, Basis, Threshold
from metricsgui.model.editing.classes import open_class
from metricsgui.model.editing.edits import with_use
from metricsgui.model.editing.recalibrating import NO_FIT, caught_up, with_recalibration
from metricsgui.model.errors.cell_rows import require_rows
from metricsgui.model.evidence import delong
from metricsgui.model.evidence.band_edges import edges_of
from metricsgui.model.metrics.thresholds import FLOORS, Aim
from metricsgui.model.presets import with_section
from metricsgui.model.scenario import Use
from metricsgui.model.studies.choosing.proposals import found_by
from metricsgui.text import requirements
from metricsgui.text.language import explain, say


@dataclass(frozen=True)
class Options:
    path: Path | None = None
    request: Request = field(default_factory=Request)
    typed: Matrix | Rates | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # the Scenario's fields that were given
    threshold: float | Aim | None = None

    def __post_init__(self) -> None:
        unused = dict.fromkeys((*self.request.unused, *self._grouping))
        object.__setattr__(self, "request", replace(self.request, unused=tuple(unused)))

    @property
    def _grouping(self) -> tuple[str, ...]:
        """The column of --by, which is given no other role."""
        return (self.answers["by"],) if self.answers.get("by") else ()

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.path, self.request.join, self.request.judge_on) if path]

    def adjust(self, scenario: Scenario) -> Scenario:
        scenario = self._answered(scenario)
        if self.answers.get("worst_errors"):
            require_rows(scenario.test, "--worst-errors")
        if self.answers.get("weak_spots"):
            from metricsgui.model.errors import columns

            require_rows(scenario.test, "--weak-spots")
            assert scenario.test.rows
            # Now, so that a document holds them even if the table changes meanwhile.
            columns.groupings(scenario.test.rows.dataset, scenario.search_columns)
        return scenario

    def _answered(self, scenario: Scenario) -> Scenario:
        if self.answers.get("as_risk"):
            scenario = self._as_risks(scenario)
        elif self.answers.get("threshold_open"):
            scenario = replace(scenario, as_risk=False)
        scenario = self._recalibrated(scenario.answering(**self.answers))
        if self.answers.get("floor") and scenario.priority is Priority.NONE:
            raise InputError("--floor needs --priority, which says whose floor it is.")
        for name in self.answers.get("kept_columns", ()):
            if not any(name in dataset.column_names for dataset in scenario.datasets):
                raise InputError("There is no column “{column}” to keep.", column=name)
        if self.answers.get("by") is not None:
            scenario = _grouped(scenario, self.answers["by"])
        required = self.answers.get("requirements", ())
        requirements.check_applicable(required, scenario, self.request.positive is not None)
        self._check_cut_offs(scenario)
        for name in ("grey_zone", "bands"):  # a document may have kept them out of its report
            if self.answers.get(name) and "dropped_sections" not in self.answers:
                scenario = with_section(scenario, name, True)
        if self.threshold is None:
            return scenario
        self._check_scale_of_threshold(scenario)
        # Beside real scores, it is theirs: yes/no results keep the counts that were observed.
        scored = any(test.scores for test in scenario.tests)
        tests = [
            replace(test, rule=self._rule(analyse(scenario, index), self.threshold))
            if test.scores or not scored
            else test
            for index, test in enumerate(scenario.tests)
        ]
        return replace(scenario, tests=tuple(tests))

    def _check_scale_of_threshold(self, scenario: Scenario) -> None:
        """Logits are shown as probabilities but shipped as logits, so a number could be either."""
        cut = self.threshold
        if not (isinstance(cut, float) and math.isfinite(cut) and all_from_logits(scenario)):
            return
        saved = self.path is not None and self.path.suffix.lower() == SUFFIX
        if saved or scenario.recalibrate:  # neither can be read as a marker
            return
        if not (self.request.scale and 0 <= cut <= 1):
            raise InputError(
                "“{name}” holds logits. If the threshold is a logit too, give --scale marker. If "
                "it is a probability, between 0 and 1, give --scale logit.",
                name=next(test.name for test in scenario.tests if test.scores),
            )

    def _recalibrated(self, scenario: Scenario) -> Scenario:
        method = self.answers.get("recalibrate")
        if method is None:
            return caught_up(scenario)  # a document's prior shift follows --prevalence
        if self.request.scale == "marker" or not scenario.test.could_be_risks:
            raise InputError("--recalibrate needs scores that are probabilities, between 0 and 1.")
        if scenario.multiclass and self.request.positive is None:
            raise InputError("--recalibrate corrects one class against the rest: give --positive.")
        scenario = with_recalibration(scenario, method)
        if scenario.test.correction is None:
            raise InputError("{option}: {problem}", option="--recalibrate", problem=say(NO_FIT))
        return scenario

    def _check_cut_offs(self, scenario: Scenario) -> None:
        """These options need one class to be the positive one, and real scores."""
        test, budget = scenario.test, isinstance(self.threshold, Aim) and self.threshold.criterion
        any_scores = any(each.scores for each in scenario.tests)
        for option, given, scored in (
            ("--threshold flagged", budget in BUDGETS, any_scores),
            ("--max-fpr", self.answers.get("max_fpr"), any_scores),
            ("--grey-zone", self.answers.get("grey_zone"), test.scores),
            ("--bands", self.answers.get("bands"), test.scores),
        ):
            if given and scenario.multiclass and self.request.positive is None:
                raise InputError("With many classes, {option} needs --positive.", option=option)
            if given and not scored:
                raise InputError("{option} needs a test with real scores.", option=option)
        if self.answers.get("grey_zone") and not all(test.chooser.sizes):
            raise InputError("--grey-zone needs cases of both classes.")
        if self.answers.get("bands") and test.scores:
            try:
                edges_of(test.scores, scenario.test.bands)
            except InputError as error:
                raise InputError(
                    "{option}: {problem}", option="--bands", problem=explain(error)
                ) from error

    def _as_risks(self, scenario: Scenario) -> Scenario:
        if self.answers.get("threshold_open"):
            raise InputError("Give --as-risk or --threshold-open, and not both.")
        if self.request.scale == "marker" or not scenario.test.could_be_risks:
            raise InputError("--as-risk needs scores that are probabilities, between 0 and 1.")
        return with_use(scenario, Use.RISK)

    def choose_test(self, scenario: Scenario) -> Scenario:
        """In a saved document, `--score` picks one of its tests, and there are no other columns."""
        if self.request.judge_on:
            raise InputError(
                "A saved document cannot take --judge-on. To check its threshold on another "
                "table, open that table, and give --score and --threshold."
            )
        names, wanted = [test.name for test in scenario.tests], self.request.scores
        unused = self.request.unused if self.request.choose_on else self._grouping
        allowed = Request(scores=wanted[:1], unused=unused, choose_on=self.request.choose_on)
        classes = scenario.multiclass.classes if scenario.multiclass else ()
        if (positive := self.request.positive) in classes:
            allowed = replace(allowed, positive=positive)
            scenario = open_class(scenario, classes.index(positive))
        elif positive == scenario.positive:  # merely redundant
            allowed = replace(allowed, positive=positive)
        if self.request != allowed or not set(wanted) <= set(names):
            raise InputError(
                "A saved document takes no options for columns, except one --score among: {names}.",
                names=", ".join(map(say, names)),
            )
        if self.request.choose_on:
            from metricsgui.io.tables.splitting import with_split

            scenario = with_split(scenario, self.request.choose_on, unused)
        return replace(scenario, active=names.index(wanted[0])) if wanted else scenario

    def _rule(self, analysis: Analysis, wanted: float | Aim) -> Threshold:
        if analysis.ranking is None:
            raise InputError("With an empty class there is no threshold to move.")
        if not isinstance(wanted, Aim):
            return Threshold(wanted)
        if wanted.criterion == "cost" and analysis.scenario.costs is None:
            raise InputError("--threshold cost needs --cost-fn and --cost-fp.")
        found = found_by(analysis, *wanted)
        if not found and wanted.criterion in FLOORS:
            raise InputError(
                "No threshold reaches that floor and still finds a case. Try a lower one."
            )
        if not found:
            raise InputError(
                "No threshold is best by {rule}: it is undefined here.", rule=wanted.criterion
            )
        return Threshold(found[0], Basis.BEST, *wanted)


def all_from_logits(scenario: Scenario) -> bool:
    return {test.from_logits for test in scenario.tests if test.scores} == {True}


def _grouped(scenario: Scenario, wanted: str) -> Scenario:
    """It reads the column, so that one with too many groups is refused before any other work."""
    from metricsgui.io.tables.spelling.labels import find
    from metricsgui.model.studies.groups.parts import partition

    rows = scenario.test.rows
    if rows is None:
        raise InputError("--by needs a table with a row for each case.")
    names = rows.dataset.column_names
    place = find(wanted, names)
    if place is None:
        raise InputError("--by: these rows have no column “{column}”.", column=wanted)
    column, test = names[place], scenario.test
    # Each of these leaves a core idle: cutting the rows into groups, and sorting all the scores.
    jobs = lambda: partition(test, column), lambda: test.scores and delong.variance(test.scores)
    list(on_two_threads(call, jobs))
    return replace(scenario, by=column)
