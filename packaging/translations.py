"""Compile the translations, and list what is untranslated, unused or inconsistent.

usage: python packaging/translations.py [PATH...]

With paths, it prints the untranslated strings of those files as entries for a .po file.
"""

import ast
import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

from babel.messages.mofile import write_mo
from babel.messages.pofile import escape, read_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = sorted((ROOT / "resources" / "translations" / "es").glob("*.po"))
# The functions that take English text, and how many of their arguments are that.
KEYWORDS = {"_": 1, "Phrase": 1, "InputError": 1, "Notice": 1, "Question": 1, "ngettext": 2}


def source_strings(paths: list[Path]) -> dict[str, Path]:
    """By Python's own parser: Babel's misses calls inside f-strings before Python 3.12."""
    found: dict[str, Path] = {}
    for path in paths:
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Call):
                    name = getattr(node.func, "id", getattr(node.func, "attr", ""))
                    for argument in node.args[: KEYWORDS.get(name, 0)]:
                        if isinstance(argument, ast.Constant):
                            found.setdefault(str(argument.value), file)
    return found


def entries() -> Iterator[tuple[Path, str, str]]:
    for path in CATALOGUES:
        for message in read_po(io.BytesIO(path.read_bytes()), abort_invalid=True):
            if message.id and message.string:
                yield path, str(message.id), str(message.string)


def compiled(path: Path) -> bytes:
    catalogue = read_po(io.BytesIO(path.read_bytes()), locale="es")
    # Fixed dates make the output depend on the translations alone.
    catalogue.creation_date = catalogue.revision_date = datetime(2027, 1, 1, tzinfo=UTC)
    output = io.BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def faults() -> Iterator[str]:
    wanted = source_strings([ROOT / "metricsgui"])
    known: dict[str, Path] = {}
    for path, english, spanish in entries():
        if english not in wanted:
            yield f"{path.name}: unused: {english!r}"
        if known.setdefault(english, path) != path:
            yield f"{path.name}: also in {known[english].name}: {english!r}"
        if placeholders(english) != placeholders(spanish):
            yield f"{path.name}: placeholders differ: {english!r}"
    for english, file in wanted.items():
        if english not in known:
            yield f"{file.relative_to(ROOT)}: untranslated: {english!r}"


def main(arguments: list[str]) -> int:
    for path in CATALOGUES:
        path.with_suffix(".mo").write_bytes(compiled(path))
    if arguments:
        known = {english for _, english, _ in entries()}
        missing = [s for s in source_strings([Path(a) for a in arguments]) if s not in known]
        found = [f'msgid {escape(text)}\nmsgstr ""\n' for text in missing]
    else:
        found = list(faults())
    print(*found, sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
