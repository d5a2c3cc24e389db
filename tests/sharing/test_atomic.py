import errno
import os
import subprocess
import sys

import pytest

from metricsgui.io import document
from metricsgui.io.atomic import atomic_file, write_atomically
from metricsgui.model import InputError
from metricsgui.model.layout import Layout
from metricsgui.text.language import explain, set_language
from tests.sharing.samples import scored

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.mgui"
    path.write_bytes(b"old")
    return path


def test_a_full_disk_leaves_the_old_file_and_no_litter(old, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"old\.mgui: the disk is full") as caught:
        write_atomically(old, b"new")
    assert list(old.parent.iterdir()) == [old]
    assert old.read_bytes() == b"old"
    set_language("es")
    assert "el disco está lleno" in explain(caught.value)


def test_a_cancelled_save_leaves_the_old_file_and_no_litter(old):
    def cancel(_fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        document.save(old, scored(), Layout(), cancel)
    assert list(old.parent.iterdir()) == [old]
    assert old.read_bytes() == b"old"


def test_a_kill_half_way_through_a_save_leaves_the_old_file(old, request):
    script = """
import sys
from pathlib import Path
from metricsgui.io import document
from metricsgui.model.layout import Layout
from tests.sharing.samples import scored

def pause(fraction):
    if fraction > 0.5:
        print("half", flush=True)
        sys.stdin.read()

document.save(Path(sys.argv[1]), scored(300_000), Layout(), pause)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": request.config.rootpath}
    with subprocess.Popen([sys.executable, "-c", script, old], **pipes) as saver:
        assert saver.stdout.readline().strip() == b"half"
        saver.kill()
    assert old.read_bytes() == b"old"
    assert max(path.stat().st_size for path in old.parent.iterdir()) > 2_000_000


@posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/such.csv", "no such file or folder"), (".", "is a folder"), ("x" * 300, "too long")],
)
def test_a_failure_names_its_cause(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_atomically(tmp_path / name, b"")


def test_a_protected_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod does not stop an administrator
    with pytest.raises(InputError, match="permission"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


@posix
def test_links_and_permissions_survive(old, tmp_path):
    old.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)


@posix
def test_a_private_file_is_private_from_its_first_byte(tmp_path):
    with atomic_file(tmp_path / "private", private=True) as file:
        assert os.fstat(file.fileno()).st_mode & 0o077 == 0


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"report")
    assert os.read(reader, 10) == b"report"
    assert pipe.is_fifo()
    os.close(reader)
