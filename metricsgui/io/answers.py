"""What the user says about where a test is used: one row for each such field of `Scenario`.

A row gives the field's form in a document, its command-line option and its setting in a lesson.
Options and lessons share one grammar. A field whose default is None may be None in a document.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from metricsgui.io.document import codecs
from metricsgui.io.document.codecs import COUNT, FLAG, NUMBER, TEXT, Codec, several
from metricsgui.model import METRICS, Classifier, Costs, InputError, Priority
from metricsgui.model.base.messages import Phrase, well_formed
from metricsgui.model.evidence.band_edges import MAX_EDGES
from metricsgui.model.evidence.recalibration import RECALIBRATIONS
from metricsgui.model.presets import OPTIONAL_SECTIONS, PRESETS
from metricsgui.model.requirement import MAX_REQUIREMENTS, SIGNS, Requirement
from metricsgui.model.scenario import (
    AREA_METHODS,
    INTERVAL_METHODS,
    MATRIX_STYLES,
    MAX_KEPT_COLUMNS,
    MAX_SEARCH_COLUMNS,
    OF_THE_TEST,
    Scenario,
)
from metricsgui.text import parsing, requirements
from metricsgui.text.cut_offs import reading
from metricsgui.text.reporting import choices

Fields: TypeAlias = Mapping[str, Any]
_MOST_ERRORS = 100
_PRIORITIES = tuple(priority.value for priority in Priority)
_EDGE = Codec(
    lambda edge, shelf: (TEXT if isinstance(edge, str) else NUMBER).write(edge, shelf),
    lambda stored, shelf: (TEXT if isinstance(stored, str) else NUMBER).read(stored, shelf),
)


class Option(NamedTuple):
    name: str
    help: Phrase
    metavar: str | None = None
    choices: tuple[str, ...] | None = None
    means: str | None = None  # for a flag: the text that it stands for
    repeats: bool = False
    implies: Fields = MappingProxyType({})


class Answer:
    def __init__(
        self,
        field: str,  # also its key in a document, and its keyword in Python
        codec: Codec,
        parse: Callable[..., Any],  # takes the text of each option
        *options: Option,
        lesson: str = "",
        words: Mapping[str, Fields] = MappingProxyType({}),  # that stand in place of a value
    ) -> None:
        self.field, self.options, self.lesson, self.words = field, options, lesson, words
        self.of_the_test = field in OF_THE_TEST
        self.default = getattr(Classifier if self.of_the_test else Scenario, field)
        self.codec = codecs.optional(codec) if self.default is None else codec
        self._parse = parse

    def value(self, scenario: Scenario) -> Any:
        return getattr(scenario.test if self.of_the_test else scenario, self.field)

    def read(self, *texts: str) -> Fields:
        if len(texts) == 1 and texts[0] in self.words:
            return self.words[texts[0]]
        return {self.field: self._parse(*texts)}


def _yes(text: str) -> bool:
    return parsing.one_of(text, ("yes", "no")) == "yes"


def _errors_listed(text: str) -> int:
    if not 1 <= (count := parsing.parse_count(text, f"“{text}”")) <= _MOST_ERRORS:
        raise InputError("Ask for 1 to {most} errors. --rows saves them all.", most=_MOST_ERRORS)
    return count


def _costs(*texts: str) -> Costs:
    if len(texts) != 2:
        raise InputError("Give the cost of a false negative and of a false positive: “20 1”.")
    return Costs(*map(parsing.parse_amount, texts))


def _distinct(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _flag(field: str, name: str, help: Phrase, lesson: str = "") -> Answer:
    return Answer(field, FLAG, _yes, Option(name, help, means="yes"), lesson=lesson)


def _choice(field: str, known: Collection[str], name: str, help: Phrase, **more: Any) -> Answer:
    parse, option = partial(parsing.one_of, known=known), Option(name, help, choices=(*known,))
    return Answer(field, codecs.one_of(known), parse, option, **more)


def _text(field: str, name: str, help: Phrase) -> Answer:
    return Answer(field, TEXT, well_formed, Option(name, help, "TEXT"))


_SECTIONS = several(codecs.one_of(OPTIONAL_SECTIONS), len(OPTIONAL_SECTIONS))
_REQUIREMENT = codecs.record(
    Requirement, metric=TEXT, sign=codecs.one_of(SIGNS), bound=NUMBER, test=TEXT, per_group=FLAG
)

OF_THE_REPORT = (
    _choice("preset", PRESETS, "--preset", Phrase("the kind of report; default: by the use")),
    Answer(
        "added_sections",
        _SECTIONS,
        choices.parse_sections,
        Option("--section", Phrase("print this section too, or all"), "ID", repeats=True),
    ),
    Answer(
        "dropped_sections",
        _SECTIONS,
        choices.parse_sections,
        Option("--no-section", Phrase("leave this section out"), "ID", repeats=True),
    ),
    Answer(
        "report_metrics",
        several(codecs.one_of(METRICS), len(METRICS)),
        choices.parse_metrics,
        Option("--metrics", Phrase("the metrics to print, or all"), "A,B,C", repeats=True),
    ),
    Answer(
        "figure_width",
        NUMBER,
        choices.parse_width,
        Option("--figure-width", Phrase("of the first figure, such as 85mm, 12cm or 3.5in"), "W"),
    ),
    _text("figure_title", "--figure-title", Phrase("the title of the first figure")),
    _text("x_label", "--x-label", Phrase("the name of the ROC figure's horizontal axis")),
    _text("y_label", "--y-label", Phrase("the name of the ROC figure's vertical axis")),
)
ANSWERS = (
    Answer(
        "prevalence",
        NUMBER,
        parsing.parse_fraction,
        Option(
            "--prevalence",
            Phrase("a fraction, a percentage with its sign, or unknown"),
            "P",
            implies={"prevalence_known": True},
        ),
        lesson="prevalence",
        words={"measured": {"prevalence": None}, "unknown": {"prevalence_known": False}},
    ),
    Answer("prevalence_known", FLAG, _yes, lesson="prevalence known"),
    Answer(
        "population",
        COUNT,
        lambda text: parsing.parse_count(text, text[:20]),
        lesson="population",
        words={"auto": {"population": None}},
    ),
    _choice(
        "matrix_style",
        MATRIX_STYLES,
        "--matrix-style",
        Phrase("show the truth in rows (ml, the default) or in columns (clinical)"),
        lesson="matrix style",
        words={"usual": {"matrix_style": None}},
    ),
    Answer(
        "threshold_open",
        FLAG,
        lambda settled: not _yes(settled),
        Option("--threshold-open", Phrase("the threshold is not settled yet"), means="no"),
        lesson="threshold settled",
    ),
    _flag("as_risk", "--as-risk", Phrase("the probabilities are used as risks"), lesson="as risk"),
    Answer(
        "priority",
        codecs.member(Priority),
        lambda text: Priority(parsing.one_of(text, _PRIORITIES)),
        Option("--priority", Phrase("which mistake is worse"), choices=_PRIORITIES),
        lesson="priority",
    ),
    Answer(
        "floor",
        NUMBER,
        parsing.parse_fraction,
        Option(
            "--floor",
            Phrase("the least sensitivity, precision or specificity that --priority accepts"),
            "P",
        ),
        lesson="floor",
        words={"usual": {"floor": None}},
    ),
    Answer(
        "costs",
        codecs.record(Costs, fn=NUMBER, fp=NUMBER),
        _costs,
        Option("--cost-fn", Phrase("the cost of a false negative"), "X"),
        Option("--cost-fp", Phrase("the cost of a false positive"), "X"),
        lesson="costs",
        words={"none": {"costs": None}},
    ),
    _flag(
        "show_model",
        "--show-model",
        Phrase("for yes/no results, add the curves and areas of two fitted normal curves"),
    ),
    Answer(
        "beta",
        NUMBER,
        parsing.parse_number,
        Option("--beta", Phrase("the β of Fβ; default: 2"), "B"),
        lesson="beta",
    ),
    Answer(
        "max_fpr",
        NUMBER,
        reading.parse_max_fpr,
        Option("--max-fpr", Phrase("the false positive rate at which a partial area ends"), "F"),
    ),
    Answer(
        "grey_zone",
        several(NUMBER, 2, 2),
        reading.parse_floors,
        Option(
            "--grey-zone",
            Phrase("rule out at this sensitivity and rule in at this specificity; or two floors"),
            "P[,P]",
        ),
    ),
    Answer(
        "bands",
        several(_EDGE, MAX_EDGES),
        reading.parse_bands,
        Option(
            "--bands",
            Phrase("scores or grades at which to cut bands, or each; gives likelihood ratios"),
            "A,B,C",
        ),
    ),
    _choice(
        "interval_method",
        INTERVAL_METHODS,
        "--interval",
        Phrase("for proportions; default: wilson"),
    ),
    _choice(
        "area_method",
        AREA_METHODS,
        "--area-interval",
        Phrase("for areas; delong is the plain one that some journals ask for"),
    ),
    Answer(
        "requirements",
        several(_REQUIREMENT, MAX_REQUIREMENTS),
        requirements.parse,
        Option(
            "--require",
            Phrase("such as 'recall>=0.9'; a report exits with status 1 if a test falls short"),
            "ID>=X",
            repeats=True,
        ),
    ),
    _choice("recalibrate", RECALIBRATIONS, "--recalibrate", Phrase("use corrected probabilities")),
    Answer("by", TEXT, str, Option("--by", Phrase("results for each group of that column"), "COL")),
    _flag(
        "weak_spots",
        "--weak-spots",
        Phrase("search the other columns for slices where the test is really worse"),
    ),
    Answer(
        "search_columns",
        several(TEXT, MAX_SEARCH_COLUMNS),
        _distinct,
        Option(
            "--search-column",
            Phrase("search only that column for weak spots; repeats"),
            "COL",
            repeats=True,
            implies={"weak_spots": True},
        ),
    ),
    Answer(
        "worst_errors",
        codecs.whole(0, _MOST_ERRORS),
        _errors_listed,
        Option("--worst-errors", Phrase("list that many of the worst errors in a report"), "N"),
    ),
    Answer(
        "kept_columns",
        several(TEXT, MAX_KEPT_COLUMNS),
        _distinct,
        Option(
            "--keep-column",
            Phrase("another column to save in a document, such as an identifier"),
            "COL",
            repeats=True,
        ),
    ),
    *OF_THE_REPORT,
)
