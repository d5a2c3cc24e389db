"""The wheel and the bundle, each set up as a user would have it, far from the checkout.

Build the bundle first. Then: python3 packaging/bootstrap.py test -n0 packaging/checks
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from bootstrap import ROOT, Environment
from bundle import ARCHIVE

NOBODY = 65534


@dataclass
class Program:
    path: Path
    package: Path  # where its resources are
    options: dict = field(default_factory=dict)  # subprocess.run's

    def run(self, *arguments, display=None, status=0):
        """With an empty environment, but for the screen."""
        environment = {"DISPLAY": display} if display else {}
        if sys.platform == "win32":
            environment = {name: os.environ[name] for name in ("SYSTEMROOT", "USERPROFILE", "TEMP")}
        options = {**self.options, "env": environment | self.options.get("env", {})}
        done = subprocess.run(
            [self.path, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=self.path.parent,
            timeout=180,
            **options,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run("report", *arguments, "--format", "json").stdout)


@pytest.fixture(scope="session")
def scratch():
    # pytest's own temporary folder is closed to other users.
    with tempfile.TemporaryDirectory(prefix="Clase de estadística ") as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        yield None
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="session")
def wheel(scratch):
    built = scratch / "wheel"
    pip = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([sys.executable, *pip, "wheel", "--no-deps", "-w", built, ROOT], check=True)
    place = Environment(built)
    subprocess.run([sys.executable, "-m", "venv", place.folder], check=True)
    pins = ["--constraint", ROOT / "packaging" / "constraints.txt"]
    subprocess.run([place.python, *pip, "install", *pins, *built.glob("*.whl")], check=True)
    [package] = place.folder.glob("**/site-packages/metricsgui")
    return Program(place.python.with_stem("metricsgui"), package, {"env": {"HOME": str(built)}})


@pytest.fixture(scope="session")
def bundle_folder(scratch):
    """The archive that is handed out, unpacked and made read-only."""
    archives = list((ROOT / "dist").glob(f"{ARCHIVE}.*"))
    assert archives, "Build it first: python3 packaging/bootstrap.py bundle"
    stick = scratch / "Memoria USB de Begoña"
    shutil.unpack_archive(archives[0], stick)
    for path in stick.rglob("*"):
        path.chmod(path.stat().st_mode & ~0o222)
    return stick / "metricsgui"


@pytest.fixture(scope="session")
def bundle(bundle_folder):
    if sys.platform == "darwin":
        inside = bundle_folder / "metricsgui.app" / "Contents"
        return Program(inside / "MacOS" / "metricsgui", inside / "Resources" / "metricsgui")
    package = bundle_folder / "_internal" / "metricsgui"
    if sys.platform == "win32":
        return Program(bundle_folder / "metricsgui.com", package)
    # Nothing is read-only to root.
    user = {} if os.geteuid() else {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    return Program(bundle_folder / "metricsgui", package, user)


@pytest.fixture(scope="session", params=["wheel", "bundle"])
def program(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def output(scratch):
    """A folder that the program may write to."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    folder.chmod(0o777)
    return folder
