"""A worksheet and its key, as report trees."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase

from metricsgui.io.table_formats import language_uses_comma
from metricsgui.model import Scenario
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.teaching.practice import Exercise, Kind, tolerance
from metricsgui.model.teaching.worksheet import Order, Posed
from metricsgui.text import formulas, numbers
from metricsgui.text.blocks import (
    Block,
    Caption,
    Entry,
    FigureRow,
    PageEnd,
    Section,
    Space,
    Table,
    Tree,
    counted,
)
from metricsgui.text.language import _, language, say
from metricsgui.text.teaching.exercises import choices, posing, working

BLANK = "_" * 12
Variants = Sequence[Sequence[Posed]]


def paths(sheet: Path) -> list[Path]:
    """With the key beside it. A bank for Moodle holds its own answers."""
    key = sheet.with_name(f"{sheet.stem}-key{sheet.suffix}")
    return [sheet] if sheet.suffix.lower() == ".xml" else [sheet, key]


def figure_id(posed: Exercise) -> str:
    """Exercises with the same curve share its figure."""
    return "roc-" + "".join(f"{x}{y}" for x, y in posed.curve)


def tree(title: str, byline: str, sections: list[Section]) -> Tree:
    return Tree(title, byline, sections, language(), language_uses_comma(), _("modelled"))


def name_line() -> str:
    return f"{_('Name:')} {BLANK * 4}   {_('Date:')} {BLANK}"


def matrix_table(scenario: Scenario, cells: Sequence[Entry]) -> Table:
    """`cells` are in the order of `OUTCOMES`."""
    return Table(
        [_("Truth"), _("Tests positive"), _("Tests negative")],
        [[say(scenario.positive), *cells[:2]], [say(scenario.negative), *cells[2:]]],
    )


def given_table(posed: Exercise) -> Table | None:
    if posed.kind in (Kind.COMPUTE, Kind.CHOOSE):
        return matrix_table(posed.scenario, [counted(each) for each in posed.matrix.counts])
    return posing.two_tests(posed) if posed.kind is Kind.TWO_TESTS else None


def solution(posed: Exercise) -> list[str]:
    lines = (" = ".join(map(formulas.linear, line)) for line in working.calculations(posed))
    return [*working.reasoning(posed).split("\n"), *lines]


def sheet(order: Order, variants: Variants) -> Tree:
    """It has no seed and no exercise's number, with which the window would give the answers."""
    rules = _("Show your working, and give each value to three significant digits.")
    title, byline = choices.title(order), _("All the numbers are made up.")
    pages: list[list[Block]] = [
        [name_line(), rules, *(b for caption, each in v for b in _asked(caption, each.exercise))]
        for v in _captioned(variants)
    ]
    for page in pages[1:]:  # each is handed out without the first
        page.insert(0, f"{title} · {byline}")
    return tree(title, byline, _sections(pages))


def key(order: Order, variants: Variants) -> Tree:
    pages = [
        [_at_a_glance(v), *(b for caption, each in captioned for b in _solved(caption, each))]
        for v, captioned in zip(variants, _captioned(variants), strict=True)
    ]
    made = [say(choices.LEVELS[order.level]), say(choices.SETTINGS[order.setting])]
    byline = " · ".join([*made, _("Seed: {seed}", seed=order.seed)])
    return tree(_("{title} (answers)", title=choices.title(order)), byline, _sections(pages))


def _captioned(variants: Variants) -> Iterator[list[tuple[str, Posed]]]:
    """A caption names its variant, so that a loose page can be matched with its key."""
    for number, variant in enumerate(variants, 1):
        which = f" · {_('Variant {number}', number=number)}" if len(variants) > 1 else ""
        yield [(_("Exercise {number}", number=n) + which, e) for n, e in enumerate(variant, 1)]


def _sections(pages: list[list[Block]]) -> list[Section]:
    """Each variant starts a page."""
    return [
        Section(
            _("Variant {number}", number=number) if len(pages) > 1 else _("Exercises"),
            [*blocks, PageEnd()] if number < len(pages) else blocks,
        )
        for number, blocks in enumerate(pages, 1)
    ]


def _lettered(posed: Exercise, option: str) -> str:
    """Points and tests have letters of their own."""
    name = posing.option(posed, option)
    letter = ascii_lowercase[posed.options.index(option)]
    return f"{letter}) {name}" if posed.kind is Kind.CHOOSE else name


def _answer(posed: Exercise) -> str:
    return _lettered(posed, posed.choice) if posed.options else posing.answer(posed)


def _asked(caption: str, posed: Exercise) -> Iterator[Block]:
    yield Caption(caption)
    yield posing.story(posed)
    if posed.curve:
        yield FigureRow([figure_id(posed)])
    if table := given_table(posed):
        yield table
    yield posing.question(posed)
    if posed.kind is Kind.FILL:
        yield matrix_table(
            posed.scenario, [f"{say(formulas.SYMBOLS[each])} = {BLANK}" for each in OUTCOMES]
        )
    else:
        if posed.kind is Kind.CHOOSE:
            yield from (_lettered(posed, option) for option in posed.options)
        yield f"{_('Answer:')} {BLANK}"
    yield Space(2 if posed.kind is Kind.CHOOSE else 4)


def _at_a_glance(variant: Sequence[Posed]) -> Table:
    rows = [
        [str(place), _answer(each.exercise), _accepted(each.exercise)]
        for place, each in enumerate(variant, 1)
    ]
    return Table([_("Exercise"), _("Right answer"), _("Tolerance")], rows)


def _accepted(posed: Exercise) -> str:
    if posed.options or posed.kind is Kind.FILL:
        return ""
    return f"± {numbers.significant(tolerance(posed.value))}"


def _solved(caption: str, each: Posed) -> Iterator[Block]:
    posed = each.exercise
    yield Caption(f"{caption} · {say(choices.TOPICS[each.topic])}")
    yield f"{posing.story(posed)} {posing.question(posed)}"
    if table := given_table(posed):
        yield table
    yield from solution(posed)
    yield f"{_('Answer:')} {_answer(posed)}"
    yield _(
        "In metricsgui: Exercises, {kind}, number {number}.",
        kind=posing.KINDS[posed.kind],
        number=each.number,
    )
    yield Space(0)
