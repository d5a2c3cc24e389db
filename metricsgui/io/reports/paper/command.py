"""The command that makes the report again."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import PurePath

from metricsgui.io.document import SUFFIX
from metricsgui.io.reports.reproducing import reproduction
from metricsgui.io.reports.subject import Subject
from metricsgui.model import Scenario
from metricsgui.model.intervals.resampled import DRAWS
from metricsgui.text.blocks import Code, Node
from metricsgui.text.language import _, language, say


def build(subject: Subject) -> Iterator[Node]:
    if subject.arguments == ():
        return
    scenario = subject.scenario
    arguments, exact = subject.arguments, True
    if arguments is None:
        arguments, exact = reproduction(scenario, subject.binary)
    if arguments:
        yield _("This command gives the report again. Run it beside any file that it names.")
    else:
        name = subject.document or f"{PurePath(say(scenario.source.title)).stem or 'study'}{SUFFIX}"
        arguments = (f"./{name}" if name.startswith("-") else name,)
        if scenario.multiclass and subject.binary:
            arguments += (f"--positive={scenario.positive}",)
        yield _(
            "No options describe all this work. With it saved, as it is now, in the document "
            "“{name}”, this command gives the report again.",
            name=name,
        )
    draws = subject.resampled.plan.draws if subject.resampled else DRAWS
    if draws != DRAWS and not any(word.startswith("--bootstrap") for word in arguments):
        arguments += "--bootstrap", str(draws)
    told = _without_identifiers(arguments, scenario)
    words = ["metricsgui", "report", *told, "--lang", language()]
    yield Code(" ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words)))
    if told != arguments:
        yield _(
            "Put its value in place of each “…”. It is withheld, since it may identify someone."
        )
    if not exact:
        yield _(
            "The numbers will be the same. Names typed in the window, and what is marked as "
            "assumed, may differ: a saved document keeps those too."
        )


def _for_windows(word: str) -> str:
    """`list2cmdline` is for no shell: it leaves bare the > of `ppv>=0.8`, and a name's &."""
    if re.fullmatch(r"[\w./=+%-]+", word):
        return word
    doubled = re.sub(r'\\*"|\\+\Z', lambda found: "".join(2 * x for x in found[0]), word)
    return f'"{doubled}"'


def _without_identifiers(arguments: tuple[str, ...], scenario: Scenario) -> tuple[str, ...]:
    """The values that the rest of the report withholds are withheld here too."""
    filters = scenario.source.noted("filters")
    split = any(test.choosing and test.choosing.name.endswith("…") for test in scenario.tests)

    def told(before: str, word: str) -> str:
        found = re.match(r"(?:(--where|--choose-on)=)?((.*?(?:!=|<>|≠|==|=)).+)", word)
        if not found:
            return word
        withheld = {
            "--where": "…" in filters and found[2][:60] not in filters,
            "--choose-on": split,
        }
        return f"{word[: found.end(3)]}…" if withheld.get(found[1] or before) else word

    return tuple(map(told, ("", *arguments), arguments))
