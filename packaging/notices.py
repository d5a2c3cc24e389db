"""Gathers the licences of all that the bundle carries."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from contents import runtime_distributions

NAME = "THIRD-PARTY-NOTICES.txt"
_TEXTS = Path(__file__).parent / "licenses"  # those that Qt's wheels do not carry
_QT = """\
This program uses Qt and Qt for Python (PySide6 and Shiboken6) {version}, copyright The Qt Company
Ltd. and other contributors, unmodified, under the GNU Lesser General Public License, version 3.
That licence and the GNU General Public License, which it builds on, follow.

They are shared libraries in the folders PySide6 and shiboken6, and you may replace them with
builds of your own. Their source, with the notices of the code that Qt itself includes, is at
https://download.qt.io/official_releases/ (under qt and QtForPython)."""

Notice = tuple[str, str]  # a title and its text


def write(target: Path, binaries: list[str]) -> None:
    notices = [*_qt(), _python(), *_python_packages(), *_system_packages(binaries)]
    index = "".join(f"  {title}\n" for title, _text in notices)
    rule = "=" * 79
    texts = "".join(f"\n{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in notices)
    target.write_text(f"metricsgui comes with other people's work:\n\n{index}{texts}", "utf-8")


def _qt() -> Iterator[Notice]:
    yield "Qt and Qt for Python", _QT.format(version=metadata.version("PySide6-Essentials"))
    for path in sorted(_TEXTS.iterdir(), reverse=True):
        yield f"With Qt: {path.stem}", path.read_text("utf-8")


def _python() -> Notice:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {sys.version.split()[0]}", Path(folder, "LICENSE.txt").read_text("utf-8")


def _python_packages() -> Iterator[Notice]:
    # PyInstaller's is here for its loader, which starts the program.
    for name in sorted(runtime_distributions() | {"pyinstaller"}):
        package = metadata.distribution(name)
        texts = [
            file.read_text("utf-8")
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info")
            and file.parts[1].lower().startswith(("licen", "copying"))
        ]
        if texts:
            yield f"{name} {package.version}", "\n\n".join(texts)
        elif not name.lower().startswith(("pyside6", "shiboken6")):
            raise SystemExit(f"{name} has no licence file to pass on.")


def _system_packages(binaries: list[str]) -> Iterator[Notice]:
    """The libraries taken from the Linux that builds the bundle."""
    names = sorted(Path(path).name for path in binaries if path.startswith(("/lib", "/usr/lib")))
    if not names:
        return
    if not shutil.which("dpkg-query"):
        print("Before you hand this bundle out, add the notices of:", *names, file=sys.stderr)
        return
    patterns = [f"*/lib/*/{name}" for name in names]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    for package in sorted({line.split(":")[0] for line in owners.stdout.splitlines()}):
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.exists():
            yield f"{package} (system library)", notice.read_text("utf-8")
    # Debian's notices point to these instead of quoting them.
    for licence in ("LGPL-2.1", "GPL-2", "Apache-2.0"):
        text = Path("/usr/share/common-licenses", licence).read_text("utf-8")
        yield f"With the system libraries: {licence}", text
