"""Builds dist/metricsgui/ and its archive. Run it as: python3 packaging/bootstrap.py bundle"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__

import notices
from metricsgui import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "metricsgui"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
ARCHIVE = f"metricsgui-{__version__}-{SYSTEM}-{platform.machine().lower()}"  # less its suffix


def strip_python() -> None:
    """Drops up to 25 MB of debugging symbols. Only Python's: strip breaks some wheels' files."""
    inside = FOLDER / "_internal"
    files = [*inside.glob("libpython*"), *inside.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def furnish() -> None:
    """Adds what a person sees on opening the folder."""
    if SYSTEM == "macos":
        shutil.rmtree(FOLDER)  # the app holds a copy of it all
        FOLDER.mkdir()
        shutil.move(DIST / "metricsgui.app", FOLDER)
    elif SYSTEM == "windows":
        # A terminal tries .com before .exe, so a typed `metricsgui report` gets the console.
        (FOLDER / "console.exe").rename(FOLDER / "metricsgui.com")
    else:
        shutil.copytree(HERE / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icons" / "metricsgui.png", FOLDER)
    shutil.copy(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
    shutil.copy(BUILD / "metricsgui" / notices.NAME, FOLDER)


def main() -> None:
    if SYSTEM == "linux" and not shutil.which("strip"):
        sys.exit("Building the bundle needs binutils: sudo apt-get install binutils")
    folders = [f"--workpath={BUILD}", f"--distpath={DIST}"]
    options = ["--noconfirm", "--clean", "--log-level=WARN", *folders, *sys.argv[1:]]
    print("Building the bundle. This takes a minute or two.", flush=True)
    PyInstaller.__main__.run([str(HERE / "metricsgui.spec"), *options])
    if SYSTEM == "linux":
        strip_python()
    furnish()
    kind = "zip" if SYSTEM == "windows" else "gztar"  # tar keeps links and the right to run
    archive = shutil.make_archive(str(DIST / ARCHIVE), kind, DIST, FOLDER.name)
    print(f"Built {FOLDER}\nTo hand out: {archive}")


if __name__ == "__main__":
    main()
