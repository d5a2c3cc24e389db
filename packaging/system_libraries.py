"""The Linux libraries that Qt's wheels expect of the system. Run, it prints Debian's packages."""

import ctypes
import os
import shutil
import subprocess
import sys

# Each library, with its package in Debian and Ubuntu.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",  # brings a font too
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
FOR_A_WINDOW = FOR_DRAWING | {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def offer(libraries: dict[str, str]) -> bool:
    """Whether all are there in the end. It installs the missing ones only after a yes."""
    missing = {name: package for name, package in libraries.items() if not _loads(name)}
    if not missing:
        return True
    print(f"Qt needs libraries that this system lacks: {', '.join(missing)}", file=sys.stderr)
    command = _install_command(missing)
    if command is None:
        print("Install them with your package manager, and run this again.", file=sys.stderr)
        return False
    print(f"This command installs them:\n\n  {command}\n", file=sys.stderr)
    if _agreed():
        # apt-get fails as a whole over one dead source, so the libraries are the judge.
        subprocess.call(command, shell=True, stdout=sys.stderr)
        if all(map(_loads, missing)):
            return True
    print("Run this again once they are installed.", file=sys.stderr)
    return False


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install_command(missing: dict[str, str]) -> str | None:
    sudo = "sudo " if os.geteuid() else ""
    if shutil.which("apt-get"):
        return f"{sudo}apt-get update; {sudo}apt-get install -y {_packages(missing)}"
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):  # these find a package by the library that it provides
            names = " ".join(f"'{name}()(64bit)'" for name in missing)
            return f"{sudo}{manager} install -y {names}"
    return None


def _packages(libraries: dict[str, str]) -> str:
    return " ".join(sorted(set(libraries.values())))


def _agreed() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Run it now? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


if __name__ == "__main__":
    print(_packages(FOR_A_WINDOW))
