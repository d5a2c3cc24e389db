"""A lesson on paper: its questions with room for a prediction, or with their answers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.worksheets import paper
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.teaching import facts
from metricsgui.text.blocks import Block, Caption, FigureRow, Section, Space, Table, Tree, counted
from metricsgui.text.language import _, say
from metricsgui.text.numbers import count
from metricsgui.text.report import population_titles

_MOST_FIGURES = 2  # side by side


class Handout(NamedTuple):
    tree: Tree
    figures: Mapping[str, tuple[Scene, str]]  # by id: the scene, and which of its figures


def handout(lesson: Lesson, answered: bool) -> Handout:
    """Each step shows the scene that the class would see at that moment.

    A step often starts where the last one ended. So what first appears in an answer is left out of
    the later questions. Its counts get one empty table, for the student to copy from the screen.
    """
    blocks: list[Block] = [] if answered else [paper.name_line()]
    figures: dict[str, tuple[Scene, str]] = {}
    printed: set[object] = set()
    withheld: set[object] = set()
    copied: set[object] = set()  # the counts that have had their empty table
    has_gaps = False

    def to_copy(scene: Scene) -> Iterator[Block]:
        if _has_table(scene) and _counts(scene) in withheld - copied:
            copied.add(_counts(scene))
            yield from _table(scene, filled=False, answered=answered)

    for number, step in enumerate(lesson.steps, 1):
        scene = step.after if answered else step.before
        counts, plots = _counts(scene), _plots(scene, answered)
        known = counts not in withheld
        names = [name for name, plot in plots.items() if known and plot not in withheld]
        own = {f"{number}:{name}": (scene, name) for name in names}
        figures |= own
        table = _table(scene, filled=True, answered=answered) if known else to_copy(scene)
        shown: list[Block] = [*table]
        shown += [FigureRow(list(own))] if own else []
        title = f"{number}. {step.title}" if step.title else _("Question {number}", number=number)
        question = step.question.text(withheld)
        if answered:
            answer = f"{_('Answer:')} {step.answer.text()}"
            blocks += [Caption(title), question, answer, *shown, Space(0)]
            continue
        blocks += [Caption(title), question, *shown, f"{_('Your prediction:')} {paper.BLANK * 4}"]
        has_gaps |= question != step.question.text()
        printed |= {*_on_show(scene), *step.question.numbers()} - withheld
        withheld |= {*_on_show(step.after), *step.answer.numbers()} - printed
        if outcome := [*to_copy(step.after)]:
            blocks += [_("The counts that come with the answer:"), *outcome]
        blocks.append(Space(1 if outcome else 2))
    if answered:
        title, section = _("{title} (answers)", title=lesson.title), _("Questions and answers")
    else:
        title, section = lesson.title, _("Questions")
    if has_gaps or copied:
        blocks.insert(1, _("Fill in the gaps from the screen, as the lesson goes."))
    return Handout(paper.tree(title, lesson.summary, [Section(section, blocks)]), figures)


def _counts(scene: Scene) -> tuple[float, ...]:
    if table := scene.scenario.multiclass:
        return tuple(table.counts.ravel().tolist())
    return tuple(facts.value(scene.analysis, outcome) for outcome in OUTCOMES)


def _has_table(scene: Scene) -> bool:
    return bool(scene.scenario.multiclass) or not scene.stage or "matrix" in scene.stage.parts


def _plots(scene: Scene, answered: bool) -> dict[str, object]:
    """By name, what tells each picture from another."""
    secrets = scene.stage.secrets if scene.stage else frozenset()
    return {name: (name, _counts(scene), secrets) for name in _figures(scene, answered)}


def _on_show(scene: Scene) -> list[object]:
    """The scene's plots and its counts, also by name, as a sentence would quote them."""
    shown = list(_plots(scene, answered=True).values())
    if _has_table(scene) or not (scene.stage and scene.stage.secrets):
        shown.append(_counts(scene))
    if _has_table(scene):
        shown += [(name, count(facts.value(scene.analysis, name))) for name in facts.COUNTS]
    return shown


def _figures(scene: Scene, answered: bool) -> tuple[str, ...]:
    layout = scene.layout
    if layout.page == "lab":  # which is hidden while the class predicts
        return ("lab",) if answered else ()
    return scene.plots[:_MOST_FIGURES] if layout.page == "explore" else ()


def _table(scene: Scene, filled: bool, answered: bool) -> Iterator[Block]:
    cells = [counted(each) if filled else paper.BLANK for each in _counts(scene)]
    if table := scene.scenario.multiclass:
        names, size = [say(name) for name in table.classes], len(table.classes)
        header = [_("Truth"), *(_("Predicted: {name}", name=name) for name in names)]
        rows = [(name, *cells[row * size :][:size]) for row, name in enumerate(names)]
        yield Table(header, rows)
    elif _has_table(scene):
        analysis = scene.analysis
        if scene.scenario.population or not analysis.as_measured:  # nobody counted these
            # Only the key states the prevalence, which may be what a step asks for.
            title = population_titles(analysis)[0 if answered else -1]
            yield f"{title} · {_('modelled')}" if analysis.modelled else title
        yield paper.matrix_table(scene.scenario, cells)
