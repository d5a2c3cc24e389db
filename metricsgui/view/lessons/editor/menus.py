"""The lists that stand in for a lesson's syntax: its live numbers, and what a step shows."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from metricsgui.io.lessons.draft import DraftStep, Key
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.sentences import Scenes
from metricsgui.io.lessons.settings import STAGING, TARGETS
from metricsgui.model.teaching import facts
from metricsgui.model.teaching.stage import FORMULAS, MOST_CARDS, PARTS, RATES, SECRETS, Stage
from metricsgui.text.language import _, say
from metricsgui.text.teaching import authoring
from metricsgui.view.pages import PAGES
from metricsgui.view.plots import FIGURES
from metricsgui.view.style.wording import add_choice, menu_text

SetLines = Callable[[Mapping[Key, str]], object]


def _has_value(scene: Scene, name: str) -> bool:
    """A rate counts even at 0/0, which the matrix shows and a lesson can be about."""
    if name in facts.OF_ALL_CLASSES and not scene.scenario.multiclass:
        return False
    if name in RATES or name not in facts.NAMES:
        return True
    return not math.isnan(facts.value(scene.analysis, name))


def _grouped(
    menu: QMenu, scene: Scene, among: Collection[str], chosen: Collection[str | None] = ()
) -> Iterable[tuple[QMenu, str]]:
    """Each name that is chosen or has a value in the scene, with the submenu of its group."""
    for title, names in authoring.number_groups().items():
        usable = [n for n in names if n in chosen or (n in among and _has_value(scene, n))]
        if usable:
            submenu = menu.addMenu(say(title))
            yield from ((submenu, name) for name in usable)


def fill_numbers(
    menu: QMenu,
    scene: Scene,
    read_out: Callable[[str], str],
    insert: Callable[[str], object],
    moment: str = "",
) -> None:
    """`moment` is "before." or "after.", for a scene other than the sentence's own."""
    for submenu, name in _grouped(menu, scene, authoring.QUOTABLE):
        template = f"{{{moment}{name}}}"
        words = f"{authoring.number_name(name)}\t{read_out(template)}"
        submenu.addAction(menu_text(words), partial(insert, template))


def target_name(target: str) -> str:
    page = PAGES.get(target.removesuffix("_page")) if target.endswith("_page") else None
    if page:
        return page.title
    return FIGURES[target][0] if target in FIGURES else authoring.part_name(target)


def _toggled(chosen: Iterable[str], name: str) -> str:
    names = list(chosen)
    return (
        " ".join([each for each in names if each != name] + [name] * (name not in names)) or "none"
    )


def _with_cards(scenes: Scenes, set_lines: SetLines, lines: Mapping[Key, str]) -> None:
    """Once a question's parts are chosen, the cards no longer follow the words: so write them."""
    asked, told = (" ".join(each.stage.card) if each.stage else "" for each in scenes[:2])
    changed = (told or "none") if told != asked and scenes.after.stage else ""
    set_lines({**lines, Key("card"): asked, Key("card", then=True): changed})


def fill_stage(
    menu: QMenu, step: DraftStep, scenes: Scenes, then: bool, set_lines: SetLines
) -> None:
    def setting(**values: str) -> Callable[[], object]:
        return partial(set_lines, {Key(name, then=then): text for name, text in values.items()})

    scene = scenes.bare
    stage = scene.stage or Stage(frozenset(PARTS))
    usual = not any(Key(name, then=then) in step.lines for name in STAGING)
    cleared = dict.fromkeys(STAGING, "")
    words = _("As in the question") if then else _("Automatic: what the step quotes and sets")
    add_choice(menu, words, usual, setting(**cleared))
    whole = setting(**{**cleared, "show": "everything"})
    add_choice(menu, _("The whole window"), scene.stage is None, whole)
    menu.addSeparator()
    shown = [part for part in PARTS if part in stage.parts]
    parts = menu.addMenu(_("Parts of the window"))
    for part in PARTS:
        lines = {Key("show", then=then): _toggled(shown, part)}
        toggle = partial(set_lines if then else partial(_with_cards, scenes, set_lines), lines)
        add_choice(parts, say(authoring.part_name(part)), part in shown, toggle)
    if scene.stage:
        card = menu.addMenu(_("Numbers on the card"))
        for submenu, name in _grouped(card, scene, facts.READOUTS, stage.card):
            choose = setting(card=_toggled(stage.card, name))
            add_choice(submenu, authoring.number_name(name), name in stage.card, choose)
            submenu.actions()[-1].setEnabled(name in stage.card or len(stage.card) < MOST_CARDS)
        card.addSeparator()
        for formula in FORMULAS:
            words = say(authoring.FORMULA_NAMES[formula])
            add_choice(card, words, formula == stage.formula, setting(formula=formula))
        hidden = menu.addMenu(_("Leave out of the pictures"))
        for secret in SECRETS:
            choose = setting(hide=_toggled(sorted(stage.secrets), secret))
            add_choice(hidden, say(authoring.SECRET_NAMES[secret]), secret in stage.secrets, choose)
    ring = menu.addMenu(_("Put a ring around"))
    ring.setStyleSheet("QMenu { menu-scrollable: 1; }")
    for target in TARGETS:
        elsewhere = target in FIGURES and target not in scene.layout.slots
        if target == scene.target or not (elsewhere or target.endswith("_page")):
            choose = setting(point="" if target == scene.target else target)
            add_choice(ring, say(target_name(target)), target == scene.target, choose)


def fill_guess(menu: QMenu, step: DraftStep, scene: Scene, set_lines: SetLines) -> None:
    guess = step.lines.get(Key("guess"))
    for submenu, name in _grouped(menu, scene, facts.NAMES, [guess]):
        choose = partial(set_lines, {Key("guess"): "" if name == guess else name})
        add_choice(submenu, authoring.number_name(name), name == guess, choose)
