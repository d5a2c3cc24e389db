"""No copy of a table outlives its process."""

import os
import signal
import subprocess
import sys
import time

import duckdb
import pytest

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.opening import leftovers

TABLE = "patient,label,score\nAna,1,0.9\nLuis,0,0.2\n"
HOLDING = """
import sys
from pathlib import Path
from metricsgui.io.tables import request
from metricsgui.io.tables.opening import formats
table = formats.open_table(Path(sys.argv[1]), request.Request(), lambda share: None)
print(table.row(1, lambda share: None)[0], flush=True)
sys.stdin.read()
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_nothing(tmp_path, folder, name):
    if os.name != "posix" and name != "SIGTERM":
        pytest.skip("Windows can only terminate a process")
    (path := tmp_path / "a.csv").write_text(TABLE)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", HOLDING, path], **pipes) as process:
        assert process.stdout.readline().strip() == b"Luis"
        assert os.name != "posix" or not list(folder.iterdir())
        process.send_signal(getattr(signal, name))
    assert not list(folder.iterdir())


def left_behind(folder, name="metricsgui-ab_12xyz", files=("rows.csv",), age=10**8):
    (folder / name).mkdir()
    for file in files:
        (folder / name / file).write_text(TABLE)
        os.utime(folder / name / file, (time.time() - age,) * 2)
    return folder / name


def test_only_an_abandoned_copy_is_swept(folder):
    left_behind(folder)
    kept = [
        left_behind(folder, "metricsgui-wine"),
        left_behind(folder, "metricsgui-projects", ("rows.csv", "notes.txt")),
        left_behind(folder, "metricsgui-12345678", ("other.csv",)),
    ]
    leftovers.sweep()
    assert set(folder.iterdir()) == set(kept)
    assert sum(len(list(each.iterdir())) for each in kept) == 4


@posix_only
def test_a_link_is_not_followed(folder, tmp_path):
    mine = left_behind(tmp_path, "mine")
    (folder / "metricsgui-ab_12xyz").symlink_to(mine)
    leftovers.sweep()
    assert (mine / "rows.csv").exists()


def test_a_running_processs_copy_stays(folder):
    command = [sys.executable, "-c", "input()", "metricsgui"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        copy = left_behind(folder, age=0)
        leftovers.sweep()
        process.communicate(b"\n")
    assert copy.exists()


def test_a_fresh_copy_goes_when_nobody_is_running(folder, monkeypatch):
    monkeypatch.setattr(leftovers, "_seconds_running", list)
    left_behind(folder, age=0)
    leftovers.sweep()
    assert not list(folder.iterdir())


@posix_only
def test_a_full_temporary_disk_is_named(tmp_path, folder):
    (path := tmp_path / "a.csv").write_text(TABLE + "Eva,1,0.5\n" * 1000, "utf-16")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); "
    command = [sys.executable, "-Bc", limit + "import metricsgui.__main__", "report", path]
    done = subprocess.run([*command, "--lang", "en"], capture_output=True, text=True)
    assert done.returncode == 2
    assert f"temporary folder {folder}" in done.stderr and "cannot be read" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep names as Unicode")
@pytest.mark.parametrize("kind", ["csv", "parquet", "folder"])
def test_a_name_that_is_not_utf8(tmp_path, kind):
    table = duckdb.sql("SELECT i % 2 AS label, i / 5000 AS score FROM range(5000) t(i)")
    if kind == "csv":
        table.write_csv(str(tmp_path / "a"))
    else:
        table.write_parquet(
            str(tmp_path / "a"), partition_by=["label"] if kind == "folder" else None
        )
    source = load_scenario((tmp_path / "a").rename(tmp_path / os.fsdecode(b"a\xf1o"))).source
    assert (source.title, source.rows_used) == ("a\ufffdo", 5000)
