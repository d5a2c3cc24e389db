"""Builds a report's tree from the registered sections."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from metricsgui import __version__
from metricsgui.io.reports.sections import SECTIONS, Recipe
from metricsgui.io.reports.subject import Subject
from metricsgui.io.table_formats import language_uses_comma
from metricsgui.model.presets import preset_of
from metricsgui.text.blocks import (
    Aside,
    Block,
    Data,
    FigureRow,
    Finding,
    Gathered,
    Node,
    Procedure,
    Quoted,
    Section,
    Table,
    Tree,
)
from metricsgui.text.language import _, language, say
from metricsgui.text.reporting.presets import TITLES


class Report(Subject):
    def tree(self) -> Tree:
        """In the language in force, which must not change meanwhile."""
        return Tree(
            self.title,
            _("Made with metricsgui {version} on {day}", version=__version__, day=date.today()),
            self.sections(),
            language(),
            language_uses_comma(),
            _("modelled"),
        )

    @property
    def title(self) -> str:
        kind, source = say(TITLES[preset_of(self.scenario)]), say(self.scenario.source.title)
        return f"{kind}: {source}" if source else kind

    def sections(self) -> list[Section]:
        built: dict[Recipe, list[Node]] = {}
        for recipe in self.recipes():
            built[recipe] = list(recipe.build(self))
            if any(isinstance(node, str | Table | Gathered) for node in built[recipe]):
                self.headings[recipe.id] = self._title(recipe)
        nodes = [node for each in built.values() for node in each]
        drawn: set[str] = set()

        def blocks(own: list[Node]) -> Iterator[Block]:
            for node in own:
                match node:
                    case Gathered(kind) if kind is Procedure:
                        yield from _paragraphs(built.values())
                    case Gathered():
                        yield from dict.fromkeys(Aside(x.text) for x in nodes if type(x) is Finding)
                    case FigureRow(ids):
                        if fresh := [each for each in ids if each not in drawn]:
                            drawn.update(fresh)
                            yield FigureRow(fresh)
                    case Data() | Procedure() | Finding():
                        pass
                    case Quoted() if self.for_people:  # alone, they would leave a bare heading
                        pass
                    case _:
                        yield node

        sections = [
            Section(
                self._title(recipe),
                list(blocks(own)),
                recipe.id,
                merged(node.keys for node in own if isinstance(node, Data)),
            )
            for recipe, own in built.items()
        ]
        return [section for section in sections if section.blocks or not self.printed]

    def recipes(self) -> list[Recipe]:
        return [each for each in SECTIONS if each.applies(self) and self.has(each.tick)]

    def _title(self, recipe: Recipe) -> str:
        return say((self.for_people and recipe.heading) or recipe.title)


def _paragraphs(sections: Iterable[list[Node]]) -> Iterator[str]:
    """Of the methods. Each section opens one, and no sentence comes twice."""
    paragraphs: list[list[str]] = []
    said: set[str] = set()
    for nodes in sections:
        for place, step in enumerate(node for node in nodes if isinstance(node, Procedure)):
            if step.opens or place == 0:
                paragraphs.append([])
            if step.text not in said:
                said.add(step.text)
                paragraphs[-1].append(step.text)
    return map(" ".join, filter(None, paragraphs))


def merged(parts: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """Objects under one key become one. Any other value may be stated only once."""
    whole: dict[str, object] = {}
    for part in parts:
        for key, value in part.items():
            if key not in whole:
                whole[key] = value
            elif isinstance(earlier := whole[key], dict) and isinstance(value, dict):
                whole[key] = merged([earlier, value])
            else:
                raise ValueError(f"The JSON key {key!r} is stated twice.")
    return whole
