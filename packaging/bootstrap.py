"""Sets metricsgui up in .venv, the first time only, and then:

python3 packaging/bootstrap.py [ARGUMENTS]        opens the app; the arguments are the app's
python3 packaging/bootstrap.py test [ARGUMENTS]   runs the tests, with no display; they are pytest's
python3 packaging/bootstrap.py bundle             builds dist/metricsgui/ and an archive of it
python3 packaging/bootstrap.py install            adds every development tool, and stops
"""

# Standard library only, in syntax that Python 3.6 can read, so that it can say it is too old.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"metricsgui needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
        "Install a newer one from python.org, and run this command with it."
    )

import hashlib
import os
import subprocess
from pathlib import Path

import system_libraries

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = {"test": {"test"}, "bundle": {"bundle"}, "install": {"test", "lint", "bundle"}}
# The pinned versions have no wheels for later Pythons, where pip chooses instead.
NEWEST_PINNED_PYTHON = (3, 14)


def run(*command: object, **options: object) -> int:
    return subprocess.call([str(word) for word in command], **options)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output is the report's


class Environment:
    """A checkout's .venv, which remembers what it holds."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._pins = root / "packaging" / "constraints.txt"
        self._receipt = self.folder / "installed.txt"

    def provide(self, extras: "set[str]") -> None:
        """Installs the app and these extras, unless that is done."""
        if not (self.python.exists() and self.python.with_stem("pip").exists()):
            self._create()
        fingerprint = self._fingerprint()
        held = set(self._receipt.read_text().split() if self._receipt.exists() else ())
        if fingerprint not in held:
            held = set()
        if not extras | {fingerprint} <= held:
            self._install(extras)
            self._receipt.write_text(" ".join(sorted(held | extras | {fingerprint})))

    def _fingerprint(self) -> str:
        # An editable install names the checkout's folder, so a move calls for a new one.
        project = (self.root / "pyproject.toml").read_bytes()
        return hashlib.sha256(bytes(self.root) + project + self._pins.read_bytes()).hexdigest()

    def _create(self) -> None:
        say(f"Making {self.folder}")
        # The link to Python dangles once the system's Python has been replaced.
        clear = [] if self.python.exists() else ["--clear"]
        if run(sys.executable, "-m", "venv", *clear, self.folder, stdout=sys.stderr):
            sys.exit(
                "Python could not make a virtual environment. On Debian and Ubuntu it needs:\n"
                f"  sudo apt-get install python3.{sys.version_info.minor}-venv"
            )

    def _install(self, extras: "set[str]") -> None:
        say("Installing metricsgui and its libraries. This takes a minute or two, once.")
        target = f".[{','.join(sorted(extras))}]" if extras else "."
        pinned = sys.version_info[:2] <= NEWEST_PINNED_PYTHON
        pins = ["--constraint", self._pins] if pinned else []
        pip = [self.python, "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
        if run(*pip, *pins, "--editable", target, cwd=self.root, stdout=sys.stderr):
            sys.exit("The installation failed; pip says why above. Run this again to resume it.")


def libraries_needed(command: str, arguments: "list[str]") -> "dict[str, str]":
    if arguments[:1] in (["report"], ["plan"]) or "--version" in arguments:
        return {}
    platform = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    on_x11 = os.environ.get("QT_QPA_PLATFORM", platform).startswith("xcb")
    if command == "bundle" or (command == "open" and on_x11 and arguments[:1] != ["worksheet"]):
        return system_libraries.FOR_A_WINDOW
    return system_libraries.FOR_DRAWING


def main(arguments: "list[str]") -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    command = "open"
    if arguments and arguments[0] in EXTRAS:
        command, *arguments = arguments
    if sys.platform == "linux" and not system_libraries.offer(libraries_needed(command, arguments)):
        return 1
    environment = Environment(ROOT)
    environment.provide(EXTRAS.get(command, set()))
    python = environment.python
    if command == "test":
        no_display = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        if os.name == "nt":  # where Qt finds no fonts by itself without a display
            no_display.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
        workers = ["--numprocesses=auto", "--maxprocesses=4"]
        return run(python, "-m", "pytest", *workers, *arguments, cwd=ROOT, env=no_display)
    if command == "bundle":
        return run(python, ROOT / "packaging" / "bundle.py", *arguments)
    if command == "open":
        # -P keeps the user's folder, and any numpy.py in it, off the import path.
        return run(python, "-P", "-m", "metricsgui", *arguments)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
