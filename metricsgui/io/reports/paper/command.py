"""The command that makes the report again."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import PurePath

from metricsgui.io.document import SUFFIX
from metricsgui.io.reports.reproducing import reproduction
from metricsgui.io.reports.subject import Subject
from metricsgui.model import Source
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
            "No options describe all this work. Save it now as the document “{name}”, and this "
            "command gives the report again.",
            name=name,
        )
    draws = subject.resampled.plan.draws if subject.resampled else DRAWS
    if draws != DRAWS and not any(word.startswith("--bootstrap") for word in arguments):
        arguments += "--bootstrap", str(draws)
    told = _without_identifiers(arguments, scenario.source)
    words = ["metricsgui", "report", *told, "--lang", language()]
    yield Code(subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words))
    if told != arguments:
        yield _(
            "Put its value in place of each “…”. It is withheld, since it may identify someone."
        )
    if not exact:
        yield _(
            "The numbers will be the same. Names typed in the window, and what is marked as "
            "assumed, may differ: a saved document keeps those too."
        )


def _without_identifiers(arguments: tuple[str, ...], source: Source) -> tuple[str, ...]:
    """The filters that the notes withhold are withheld here too."""
    noted = source.noted("filters")

    def told(before: str, word: str) -> str:
        found = re.match(r"(--where=)?(.*?(?:!=|<>|≠|==|=))(.+)", word)
        if not (found and (found[1] or before == "--where")) or "…" not in noted:
            return word
        whole = found[2] + found[3]
        return word if whole[:60] in noted else f"{found[1] or ''}{found[2]}…"

    return tuple(map(told, ("", *arguments), arguments))
