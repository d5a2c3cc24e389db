"""`metricsgui worksheet`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from metricsgui.cli import arguments, output, parsers
from metricsgui.io.lessons import reader
from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.worksheets import paper
from metricsgui.model import InputError
from metricsgui.model.base.messages import well_formed
from metricsgui.model.teaching import worksheet
from metricsgui.model.teaching.worksheet import LEVELS, SETTINGS, TOPICS, Order
from metricsgui.text.language import _
from metricsgui.text.parsing import one_of, parse_count

_NUMBERS = "count", "variants", "seed"
_FIELDS = *_NUMBERS, "topics", "level", "setting", "title"


def parse(argv: list[str]) -> Namespace:
    about = _("Exercises to print, with a worked key, or a question bank for Moodle.")
    parser = parsers.command_parser("worksheet", about)
    add, usual = parser.add_argument, Order()

    def up_to(most: int, default: int) -> str:
        return _("from 1 to {most}; default: {default}", most=most, default=default)

    add(
        "--output",
        type=Path,
        metavar="PATH",
        required=True,
        help=_("NAME.pdf or NAME.docx, with the answers in NAME-key; or NAME.xml for Moodle"),
    )
    add("--count", metavar="N", help=up_to(worksheet.MAX_COUNT, usual.count))
    add("--variants", metavar="N", help=up_to(worksheet.MAX_VARIANTS, usual.variants))
    topics = _("any of {topics}; default: all", topics=", ".join(TOPICS))
    add("--topics", metavar="A,B", action="append", help=topics)
    add("--level", choices=LEVELS, help=_("default: {value}", value=usual.level))
    add("--setting", choices=SETTINGS, help=_("default: {value}", value=usual.setting))
    add("--seed", metavar="N", help=_("another number gives other exercises; default: 1"))
    add("--title", metavar="TEXT", type=well_formed, help=_("the heading of the sheet"))
    handout = _("no exercises, but the handout of a lesson: its number, or its file")
    add("--lesson", metavar="N|FILE", help=handout)
    return parser.parse_args(argv)


def _topics(*texts: str) -> tuple[str, ...]:
    return tuple(one_of(word.strip(), TOPICS) for text in texts for word in text.split(","))


def _order(fields: dict[str, Any]) -> Order:
    for name in filter(fields.__contains__, _NUMBERS):
        fields[name] = arguments.read(f"--{name}", parse_count, fields[name], f"“{fields[name]}”")
    if "topics" in fields:
        fields["topics"] = arguments.read("--topics", _topics, *fields["topics"])
    return Order(**fields)


def _lesson(text: str) -> Lesson:
    if not text.isdecimal():
        return reader.read(Path(text))
    course = {str(number): lesson for number, lesson in enumerate(reader.shipped(), 1)}
    return course[one_of(text, course)]


def write_worksheet(given: Namespace) -> None:
    fields = {name: value for name in _FIELDS if (value := getattr(given, name)) is not None}
    kind, is_handout = given.output.suffix.lower()[1:], given.lesson is not None
    if kind not in ("pdf", "docx", "xml"):
        raise InputError("--output needs a name that ends in .pdf, .docx or .xml.")
    if is_handout and fields:
        raise InputError("--{option} does not apply to a lesson's handout.", option=min(fields))
    if is_handout and kind == "xml":
        raise InputError("A lesson's handout is a .pdf or a .docx file.")
    wanted = arguments.read("--lesson", _lesson, given.lesson) if is_handout else _order(fields)
    for path in paper.paths(given.output):
        output.check(path, kind, [])
    from metricsgui.view.worksheets import files, handouts

    if isinstance(wanted, Lesson):
        files.write(given.output, handouts.render(wanted, kind))
    else:
        files.write(given.output, files.render(wanted, worksheet.variants(wanted), kind))
