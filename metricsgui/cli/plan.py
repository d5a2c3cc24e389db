"""`metricsgui plan`."""

from argparse import Namespace

from metricsgui.cli import arguments, output, parsers
from metricsgui.io.reports.report import Report, merged
from metricsgui.model import Rates, Scenario, analyse
from metricsgui.model.study_plan import StudyPlan
from metricsgui.text.blocks import Section, Tree
from metricsgui.text.language import _
from metricsgui.text.parsing import parse_fraction
from metricsgui.view.export.formats import render

_OPTIONS = {
    "sensitivity": "--sensitivity",
    "specificity": "--specificity",
    "roc_auc": "--area",
    "prevalence": "--prevalence",
    "margin": "--margin",
}


class _PlanReport(Report):
    """Only the plan, with its keys at the top of the JSON."""

    def sections(self) -> list[Section]:
        (plan,) = (each for each in super().sections() if each.id == "planning")
        return [plan._replace(data=merged(plan.data.values()))]  # type: ignore[arg-type]

    def tree(self) -> Tree:
        return super().tree()._replace(title=_("How many patients?"))


def parse(argv: list[str]) -> Namespace:
    about = _("How many cases a study needs, for a wanted precision.")
    parser = parsers.command_parser("plan", about)
    add, expected = parser.add_argument, _("the value that you expect")
    add("--sensitivity", metavar="X", help=expected)
    add("--specificity", metavar="X", help=expected)
    add("--area", dest="roc_auc", metavar="A", help=_("the ROC-AUC that you expect"))
    add("--prevalence", metavar="P", required=True, help=_("among those who will be recruited"))
    add("--margin", metavar="M", required=True, help=_("half the interval's width, such as 0.05"))
    parsers.add_output(add)
    return parser.parse_args(argv)


def write_plan(given: Namespace) -> None:
    values = {
        field: arguments.read(option, parse_fraction, text)
        for field, option in _OPTIONS.items()
        if (text := getattr(given, field)) is not None
    }
    scenario = Scenario.of(Rates(0.5, 0.5), plan=StudyPlan(**values))  # no test is reported on
    kind = arguments.report_format(given)
    output.check(given.output, kind, [])
    output.deliver(render(_PlanReport(analyse(scenario)), kind), given.output)
