"""An output destroys nothing, and one that fails says so."""

import os
import subprocess
import sys

import pytest

from metricsgui.cli import main
from metricsgui.io.reports import FORMATS

TABLE = "label,score\n1,0.9\n0,0.2\n1,0.35\n0,0.6\n"
CLASSES = "truth,predicted\na,a\nb,c\nc,c\nb,b\n"
TYPED = ["--tp", "40", "--fn", "5", "--fp", "4", "--tn", "51"]
OTHERS = [
    TABLE.encode(),
    b"Data\n====\n\nMy notes.\n",
    b'{"format": 1, "title": "A lesson", "notes": []}',
    b"<!DOCTYPE html>\n<p>Mine",
    b"%PDF-1.4\n/Creator (Writer)",
    b"PK\x03\x04",
    b"\x89PNG\r\n\x1a\n\0\0\0\rtEXtSoftware\0GIMP",
]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files")


def report(*arguments):
    return main(["report", "--lang", "en", *map(str, arguments)])


def process(*arguments, shell='exec "$@"', stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-Bm", "metricsgui", *arguments, "--lang", "en"]
    done = subprocess.run(
        ["sh", "-c", shell, "sh", *command] if os.name == "posix" else command,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
    return done


@pytest.mark.parametrize("kind", [*FORMATS, "png"])
def test_a_file_of_another_kind_is_not_replaced(tmp_path, capsys, kind):
    path = tmp_path / f"mine.{kind}"
    for content in OTHERS:
        path.write_bytes(content)
        if kind == "png":
            assert main(["--lang", "en", "--screenshot", str(path)]) == 2
        else:
            assert report(*TYPED, "--format", kind, "--output", path) == 2
        assert "is not an earlier" in capsys.readouterr().err
        assert path.read_bytes() == content


@pytest.mark.parametrize("kind", FORMATS)
def test_an_earlier_output_is_replaced_by_its_own_format_only(qapp, tmp_path, kind):
    (classes := tmp_path / "classes.csv").write_text(CLASSES)
    (path := tmp_path / "report").touch()
    seen = {b""}
    for arguments in ([classes], [*TYPED, "--lang", "es"], [classes, "--lang", "es"], TYPED) * 2:
        assert report(*arguments, "--format", kind, "--output", path) == 0
        seen.add(path.read_bytes())
    assert len(seen) >= 5
    for other in set(FORMATS) - {kind}:
        assert report(*TYPED, "--format", other, "--output", path) == 2


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_input_is_not_replaced_under_any_name(tmp_path, capsys, link):
    if link and os.name != "posix":
        pytest.skip("links need privileges")
    (path := tmp_path / "runs.csv").write_text(TABLE)
    alias = tmp_path / "alias.csv" if link else path
    if link:
        link(path, alias)
    assert report(path, "--output", alias) == 2
    assert main(["--lang", "en", str(path), "--screenshot", str(alias)]) == 2
    assert capsys.readouterr().err.count("overwrite the file being read") == 2
    with alias.open("ab") as appended:
        assert process("report", path, stdout=appended).returncode == 2
    assert path.read_text() == TABLE


@linux_only
@pytest.mark.parametrize("arguments", [["report", *TYPED], ["--help"]])
@pytest.mark.parametrize(
    ("redirection", "words"),
    [("> /dev/full", b"disk is full"), (">&-", b"closed"), ("> /dev/full 2>&1", b"")],
)
def test_an_output_that_takes_nothing(arguments, redirection, words):
    done = process(*arguments, shell=f'exec "$@" {redirection}')
    assert done.returncode == 2 and words in done.stderr


@linux_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_report_cut_short_is_a_failure(tmp_path, unbuffered):
    limited = 'ulimit -f 1; exec "$@"'
    with (tmp_path / "out").open("wb") as out:
        done = process("report", *TYPED, shell=limited, stdout=out, PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2 and b"standard output" in done.stderr


@pytest.mark.parametrize("arguments", [TYPED, ["--help"]])
def test_a_reader_that_has_left_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = process("report", *arguments, stdout=pipe)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_encoding_without_beta(encoding):
    done = process("report", "--help", PYTHONIOENCODING=encoding)
    assert done.returncode == 0 and b"--beta" in done.stdout
    assert process("report", *TYPED, "--beta", "0", PYTHONIOENCODING=encoding).returncode == 2


@linux_only
@pytest.mark.parametrize("kind", FORMATS)
def test_names_that_are_not_utf8(qapp, tmp_path, kind):
    name = os.fsdecode(b"a\xf1o")
    (path := tmp_path / f"{name}.csv").write_text(TABLE)
    for evidence in ([path], [*TYPED, "--positive", name]):
        assert report(*evidence, "--format", kind, "--output", tmp_path / name) == 0
        assert kind in ("pdf", "docx") or (tmp_path / name).read_text("utf-8")
    assert report(tmp_path / f"{name}.missing") == 2


def test_a_screenshot_replaces_an_earlier_one(tmp_path):
    picture, homes = tmp_path / "window.png", ("XDG_CONFIG_HOME", "XDG_DATA_HOME")
    picture.touch()
    seen = {b""}
    for arguments in ([], TYPED):
        done = process(*arguments, "--screenshot", picture, **dict.fromkeys(homes, str(tmp_path)))
        assert done.returncode == 0 and picture.read_bytes() not in seen
        seen.add(picture.read_bytes())


def test_the_joined_table_is_an_input_too(tmp_path, capsys):
    (first := tmp_path / "a.csv").write_text("id,score\na,0.9\nb,0.2\n")
    (second := tmp_path / "b.csv").write_text("id,label\na,1\nb,0\n")
    joining = [str(first), "--join", str(second), "--on", "id", "--lang", "en"]
    assert report(*joining, "--output", second) == 2
    assert main([*joining, "--screenshot", str(second)]) == 2
    assert capsys.readouterr().err.count("overwrite the file being read") == 2


@linux_only
def test_so_is_the_file_on_standard_input(tmp_path):
    (path := tmp_path / "runs.csv").write_text(TABLE)
    done = process("report", "-", shell='exec "$@" < "$RUNS" >> "$RUNS"', RUNS=str(path))
    assert done.returncode == 2 and path.read_text() == TABLE
