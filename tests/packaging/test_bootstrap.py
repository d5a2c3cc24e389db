import ast
import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bootstrap
import system_libraries
from bootstrap import ROOT, Environment

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Linux's libraries")
ABSENT = {"libabsent.so.9": "libabsent9"}


class Commands(list):
    """Stands in for venv, pip and the app, and keeps what was run."""

    failing = None

    def __call__(self, command, **options):
        self.append(command)
        self.options = options
        if self.failing in command:
            return 1
        if "venv" in command:
            python = Environment(Path(command[-1]).parent).python
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            python.with_stem("pip").touch()
        return 0

    def installs(self):
        return [command[-1] for command in self if "pip" in command]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "my clone"
    (root / "packaging").mkdir(parents=True)
    (root / "packaging" / "constraints.txt").write_text("numpy==2.0")
    (root / "pyproject.toml").write_text("[project]")
    monkeypatch.setattr(bootstrap, "ROOT", root)
    return root


@pytest.fixture
def commands(checkout, monkeypatch):
    monkeypatch.setattr(subprocess, "call", commands := Commands())
    monkeypatch.setattr(system_libraries, "_loads", lambda name: name not in ABSENT)
    return commands


def test_it_installs_once_and_passes_arguments_to_the_app(commands):
    for _ in range(2):
        assert bootstrap.main(["a b.csv", "--lang", "es"]) == 0
    assert commands.installs() == ["."]
    assert commands[-1][-5:] == ["-m", "metricsgui", "a b.csv", "--lang", "es"]


def test_each_command_adds_only_what_is_missing(commands):
    for arguments in (["test"], [], ["bundle"], ["test"], ["bundle"]):
        bootstrap.main(arguments)
    assert commands.installs() == [".[test]", ".[bundle]"]


def test_the_tests_run_with_no_display_and_their_failure_is_ours(commands, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    commands.failing = "pytest"
    assert bootstrap.main(["test", "-k", "drag"]) == 1
    assert commands[-1][-2:] == ["-k", "drag"]
    assert commands.options["env"]["QT_QPA_PLATFORM"] == "offscreen"


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/constraints.txt"])
def test_new_requirements_are_installed(checkout, commands, changed):
    bootstrap.main(["test"])
    (checkout / changed).write_text("# new")
    bootstrap.main([])
    bootstrap.main(["test"])
    assert commands.installs() == [".[test]", ".", ".[test]"]


def test_a_moved_checkout_is_installed_again(checkout, commands):
    Environment(checkout).provide(set())
    Environment(checkout.rename(checkout.with_name("moved"))).provide(set())
    assert commands.installs() == [".", "."]


@pytest.mark.parametrize(("step", "advice"), [("venv", "-venv"), ("pip", "Run this again")])
def test_a_failed_step_is_explained_and_tried_again(commands, step, advice):
    commands.failing = step
    with pytest.raises(SystemExit, match=advice):
        bootstrap.main([])
    commands.clear()
    commands.failing = None
    assert bootstrap.main([]) == 0
    assert commands.installs() == ["."]


def test_an_old_python_is_told_so(monkeypatch):
    source = Path(bootstrap.__file__).read_text("utf-8")
    code = compile(ast.parse(source, feature_version=(3, 6)), "bootstrap.py", "exec")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        exec(code, {})


@linux_only
@pytest.mark.parametrize(
    ("typed", "terminal", "installs"),
    [("y\n", True, True), ("\n", True, False), ("", True, False), ("y\n", False, False)],
)
def test_system_libraries_are_installed_only_after_a_yes(
    commands, monkeypatch, capsys, typed, terminal, installs
):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    commands.failing = "sudo"
    assert not system_libraries.offer(ABSENT | {"libc.so.6": "libc6"})
    said = capsys.readouterr().err
    assert "lacks: libabsent.so.9\n" in said
    assert "apt-get install -y libabsent9\n" in said
    assert [command in said for command in commands] == [True] * installs


@linux_only
def test_the_listed_libraries_cover_what_qt_links_to():
    import PySide6

    plugin = Path(PySide6.__file__).parent / "Qt/plugins/platforms/libqxcb.so"
    linked = set(re.findall(rb"\0(lib(?:x|X|GL|EGL)[\w-]*\.so\.\d+)(?=\0)", plugin.read_bytes()))
    assert b"libxcb-cursor.so.0" in linked
    assert {name.decode() for name in linked} <= system_libraries.FOR_A_WINDOW.keys()


def test_only_a_window_on_x11_needs_its_libraries(monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert "libxcb-cursor.so.0" in bootstrap.libraries_needed("open", [])
    assert "libxcb-cursor.so.0" not in bootstrap.libraries_needed("test", [])
    assert bootstrap.libraries_needed("open", ["report", "a.csv"]) == {}
    assert bootstrap.libraries_needed("open", ["plan"]) == {}
    assert bootstrap.libraries_needed("open", ["worksheet"]) == system_libraries.FOR_DRAWING


def test_every_requirement_is_pinned_to_a_plain_version():
    lines = (ROOT / "packaging" / "constraints.txt").read_text().lower().splitlines()
    pins = [re.fullmatch(r"([\w-]+)==[\d.]+", line) for line in lines if not line.startswith("#")]
    assert all(pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [project["optional-dependencies"][name] for name in bootstrap.EXTRAS["install"]]
    wanted = [line for group in (project["dependencies"], *extras) for line in group]
    names = {re.match(r"[\w-]+", line)[0].lower() for line in wanted}
    assert names <= {pin[1].replace("_", "-") for pin in pins}
