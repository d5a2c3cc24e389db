"""The libraries that the app needs to run, and what their native code embeds.

Each library with native code has a file in embedded/, as has Python. It gives the version that was
examined, and a table for each licence that maps the components under it to their copyright lines.
A licence's text is in licenses/, under the table's name.
"""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).resolve().parent
ENTRIES, TEXTS = HERE / "embedded", HERE / "licenses"


@dataclass
class Entry:
    version: str
    licences: dict[str, dict[str, str]]  # by licence, each component's copyright lines


def runtime_distributions() -> set[str]:
    """The canonical names of all that the app needs on this system, at any depth."""
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    return _with_their_own(project["dependencies"])


def _with_their_own(requirements: Iterable[str]) -> set[str]:
    found = set()
    for needed in map(Requirement, requirements):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            found.add(canonicalize_name(needed.name))
            found |= _with_their_own(metadata.requires(needed.name) or ())
    return found


def entries() -> dict[str, Entry]:
    found = {}
    for path in sorted(ENTRIES.glob("*.toml")):
        tables = tomllib.loads(path.read_text("utf-8"))
        found[path.stem] = Entry(tables.pop("version"), tables)
    return found


def licence_text(licence: str) -> str:
    return (TEXTS / f"{licence}.txt").read_text("utf-8")


def has_native_code(name: str) -> bool:
    suffixes = {suffix for file in metadata.files(name) or () for suffix in file.suffixes}
    return not suffixes.isdisjoint({".so", ".pyd", ".dll", ".dylib"})


def gaps(names: Iterable[str]) -> list[str]:
    """What must be done before the notices are complete for these installed libraries."""
    known, found = entries(), []
    for name in sorted(names):
        version, file = metadata.version(name), f"packaging/embedded/{name}.toml"
        if name not in known:
            if has_native_code(name):
                found.append(f"{name} has native code. Say what it embeds in {file}.")
        elif known[name].version != version:
            found.append(f"{name} is now {version}. See what it embeds, and update {file}.")
    return found
