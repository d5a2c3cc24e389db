"""Takes a damaged file as far as a user would: to a report, or to the screen."""

import io
from contextlib import redirect_stderr, redirect_stdout

from PySide6.QtTest import QTest

from metricsgui.cli import main
from metricsgui.io import document, lessons
from metricsgui.io.lessons.reader import read
from metricsgui.model import InputError
from metricsgui.view.lessons.player import LessonPlayer
from tests.fuzzing.damage import damaged
from tests.view.tour import wait_for_work

SHOWN = document.SUFFIX, lessons.SUFFIX


def is_accepted(suffix, number, folder, window):
    """Anything but a result or a clear refusal raises. Only files in SHOWN need the window."""
    path = folder / f"{number}{suffix}"
    path.write_bytes(damaged(suffix, number))
    if suffix == lessons.SUFFIX:
        return _plays(path, window.store)
    if suffix == document.SUFFIX:
        accepted = _reports(path, "--format", ("json", "text")[number % 2])
        if accepted:
            window.store.open(*document.load(path))
            wait_for_work(window.store)
        return accepted
    named = "--truth", "label", "--score", "score", "--worst-errors", "2"
    return _reports(path, "--format", "json", *named[: 6 * (number % 2)])


def _reports(path, *options):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()) as errors:
        status = main(["report", str(path), *options])
    refusal = errors.getvalue()
    assert status != 2 or 20 < len(refusal) < 2000, refusal[:300]
    assert "not enough memory" not in refusal, "a small file asked for more memory than there is"
    return status != 2


def _plays(path, store):
    player = LessonPlayer.of(store)
    try:
        player.play_own(read(path))
    except InputError:
        return False
    while player.active:
        QTest.qWait(0)
        player.forward()
    return True
