"""Requirements as they are typed, and whether the tests meet them."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from metricsgui.model import METRICS, Analysis, InputError, Scenario
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_COUNT, Basis
from metricsgui.model.requirement import MAX_REQUIREMENTS, Requirement
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.source import Reason
from metricsgui.text import evidence, left_out, lookup, numbers, parsing
from metricsgui.text.blocks import Number
from metricsgui.text.cut_offs.reading import parse_budget
from metricsgui.text.language import _, explain, say
from metricsgui.text.lists import joined, listed

if TYPE_CHECKING:
    from metricsgui.model.studies.groups.results import Groups

_WRITTEN = re.compile(r"(?:(.*):)?([^:]*?)(>=|<=)([^<>=]*?)(\s(?:per group|por grupo))?", re.I)


def parse(*texts: str) -> tuple[Requirement, ...]:
    if len(texts) > MAX_REQUIREMENTS:
        raise InputError("There can be up to {most} requirements.", most=MAX_REQUIREMENTS)
    return tuple(dict.fromkeys(map(_one, texts)))


def _one(text: str) -> Requirement:
    written = _WRITTEN.fullmatch(text.strip().replace("≥", ">=").replace("≤", "<="))
    if written is None:
        raise InputError(
            "“{text}” is not a requirement. Write a metric, >= or <=, and a number: "
            "'sensitivity>=0.9'.",
            text=text[:60],
        )
    test, metric, sign, bound, per_group = (part.strip() for part in written.groups(""))
    if metric.lower() == FLAGGED_COUNT:  # a count or a percentage, as for the threshold
        metric, number = parse_budget(bound)
    else:
        number = parsing.parse_share(bound) if bound.endswith("%") else parsing.parse_number(bound)
    return Requirement(metric, sign, number, test, bool(per_group))


def check_applicable(
    required: Sequence[Requirement], scenario: Scenario, has_positive: bool
) -> None:
    names = [test.name for test in scenario.tests]
    for each in required:
        lookup.check_applicable(each.metric, scenario, has_positive)
        if each.per_group and scenario.by is None:
            raise InputError("A requirement per group needs --by, or a column on the Groups page.")
        if each.test and each.test not in names:
            raise InputError(
                "There is no test “{name}”. The tests are {names}.",
                name=each.test,
                names=listed(names),
            )


class Check(NamedTuple):
    """One requirement, on one test, and perhaps in one of its groups."""

    requirement: Requirement
    test: str
    label: str  # the requirement in words, with its test if there are several
    number: Number
    obstacle: str = ""  # why the number cannot meet it, whatever it is
    analysis: Analysis | None = None  # that gave the number
    group: str | None = None

    @property
    def holds(self) -> bool:
        return not self.obstacle and self.requirement.is_met_by(self.number.value)

    @property
    def found(self) -> str:
        """With enough digits that a near miss does not read as the bound itself."""
        value, bound = self.number.value, self.requirement.bound
        if not math.isfinite(value):
            return self.obstacle or self.number.text
        digits = 3
        while digits < 15 and not self.holds and f"{value:.{digits}g}" == f"{bound:.{digits}g}":
            digits += 1
        text = self.number.text if digits == 3 else numbers.significant(value, digits)
        return ", ".join(filter(None, [text, self.obstacle or self._unasked]))

    @property
    def _unasked(self) -> str:
        """Scores that do not start at 0.5 stand at a best threshold that the user never named."""
        analysis, id = self.analysis, self.requirement.metric
        rule = analysis.test.rule_in_force if analysis else None
        of_calls = id in BUDGETS or (id in METRICS and METRICS[id].formula)
        if not (analysis and of_calls and rule and rule.criterion):
            return ""
        if rule.basis is not Basis.FIRST or lookup.of_all_classes(analysis, id):
            return ""
        return _("at the default threshold of {cut}", cut=evidence.threshold(analysis))

    @property
    def sentence(self) -> str:
        if self.holds:
            return _("Met: {requirement} ({found}).", requirement=self.label, found=self.found)
        return _("Not met: {requirement} ({found}).", requirement=self.label, found=self.found)


def _groups(analysis: Analysis) -> Groups | None:
    from metricsgui.model.studies.groups.results import Groups  # here, for a quick start

    return Groups(analysis)


def checked(
    analyses: Sequence[Analysis], groups_of: Callable[[Analysis], Groups | None] = _groups
) -> list[Check]:
    """`analyses` are of every test of one scenario. Groups that are not ready are passed over."""
    checks: list[Check] = []
    current = [each for each in analyses if not each.test.is_previous_run] or analyses
    for requirement in analyses[0].scenario.requirements:
        named = [each for each in analyses if each.test.name == requirement.test]
        meant = named if requirement.test else current
        for each in meant:
            if requirement.per_group:
                checks += _in_each_group(requirement, each, groups_of)
            else:
                checks.append(_check(requirement, each))
        if not meant:  # it has since been renamed or removed
            gone = _("there is no test “{name}”", name=requirement.test)
            checks.append(_unchecked(requirement, requirement.test, gone))
    return checks


def _unchecked(requirement: Requirement, test: str, why: str) -> Check:
    number = Number(numbers.number(math.nan), math.nan, reason=why)
    return Check(requirement, test, say(str(requirement)), number, why)


def _in_each_group(
    requirement: Requirement, analysis: Analysis, groups_of: Callable[[Analysis], Groups | None]
) -> Iterator[Check]:
    test, column = analysis.test, analysis.scenario.by
    if not test.has_column(column):
        yield _unchecked(requirement, test.name, _("“{name}” has no groups", name=test.name))
    elif groups := groups_of(analysis):
        for part, group in zip(groups.parts, groups.analyses, strict=True):
            check = _check(requirement, analysis, group)
            stranded = groups.is_reweighted(requirement.metric) and not group.has_both_classes
            if stranded and not lookup.of_all_classes(group, requirement.metric):
                check = check._replace(obstacle=_("at its own prevalence, for lack of a class"))
            label = _("{requirement} where {rows}", requirement=check.label, rows=part.subset.name)
            yield check._replace(label=label, group=str(part.name))


def _check(requirement: Requirement, analysis: Analysis, group: Analysis | None = None) -> Check:
    number, name = lookup.bare(group or analysis, requirement.metric), analysis.test.name
    sign = "≥" if requirement.sign == ">=" else "≤"
    label = f"{lookup.name(analysis, requirement.metric)} {sign} {numbers.exact(requirement.bound)}"
    if len(analysis.scenario.tests) > 1:
        label = _("{requirement} for “{name}”", requirement=label, name=name)
    obstacle = ""
    if math.isnan(number.value):
        obstacle = number.reason or _("undefined")
    elif number.modelled:
        obstacle = _("modelled, not measured")
    elif number.upper_bound and requirement.sign == ">=":
        obstacle = _("only an upper bound")
    return Check(requirement, str(name), label, number, obstacle, group or analysis)


def shortfalls(checks: Sequence[Check]) -> list[str]:
    """The first few of each requirement, since a hundred groups may fall short."""
    said = []
    for _requirement, own in groupby(checks, lambda check: check.requirement):
        unmet = [check.sentence for check in own if not check.holds]
        said += unmet[:MAX_TESTS] + ["…"] * (len(unmet) > MAX_TESTS)
    return said


def verdict(checks: Sequence[Check]) -> str:
    return " ".join(shortfalls(checks)) or _("Every requirement is met.")


def unchecked_rows(checks: Sequence[Check]) -> str:
    """For a build's log: a batch that lost most of its scores may well meet every requirement."""
    analyses = [check.analysis for check in checks if check.analysis]
    lost = dict.fromkeys(
        each
        for analysis in analyses
        for each in analysis.scenario.source_of(analysis.test).left_out
        if each.reason is not Reason.IGNORED and each.test in ("", analysis.test.name)
    )
    said = joined(*map(explain, left_out.notices(lost, ())))
    return said and joined(_("Some rows were not checked."), said)


def meaning() -> str:
    return _(
        "A requirement is checked on the estimate, not on its interval, and on all the reported "
        "cases together, unless it ends in “per group”. Every test must meet it, unless it names "
        "one."
    )
