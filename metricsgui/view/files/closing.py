"""What is asked before the window closes."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QProgressDialog, QWidget

from metricsgui.text.language import _
from metricsgui.view.files.works import Work
from metricsgui.view.state.jobs import Jobs
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.question import Role, ask


def ask_about_work(
    window: QWidget, work: Work, on_screen: bool, more: bool
) -> QMessageBox.ButtonRole | None:
    paragraphs = [_("Save your work on “{name}” before closing?", name=work.name)]
    answers = {Role.AcceptRole: _("Save"), Role.DestructiveRole: _("Don't save")}
    if work.origin and (news := work.origin.news()):
        paragraphs.append(news)
    if not on_screen:
        paragraphs.append(_("It is earlier work, which is no longer on screen."))
        answers[Role.ActionRole] = _("Go back to it")
    if more:
        answers[Role.NoRole] = _("Don't save any of the rest")
    return ask(window, "\n\n".join(paragraphs), {**answers, Role.RejectRole: _("Cancel")})


def settle_writing(window: QWidget, store: Store) -> bool:
    """True when each file under way is written or given up. An error keeps the window open."""
    errors: list[bool] = []

    def hear(_message: str, is_error: bool) -> None:
        errors.append(is_error)

    store.told.connect(hear)
    try:
        return _ask_about_writing(window, store.jobs) and not any(errors)
    finally:
        store.told.disconnect(hear)


def _ask_about_writing(window: QWidget, jobs: Jobs) -> bool:
    names = [job.writes.name for job in jobs.writing if job.writes]
    if not names:
        return True
    question = "\n".join(_("“{name}” is still being written.", name=name) for name in names)
    answers = {
        Role.AcceptRole: _("Wait, then close"),
        Role.DestructiveRole: _("Stop writing and close"),
        Role.RejectRole: _("Cancel"),
    }
    answer = ask(window, question, answers, moot=lambda: not jobs.writing)
    if answer is Role.DestructiveRole:
        for job in jobs.writing:
            job.cancel()
    return answer is not Role.RejectRole and _wait(window, jobs)


def _wait(window: QWidget, jobs: Jobs) -> bool:
    """False if the user would rather stay. The writing goes on either way."""
    if not jobs.writing:
        return True
    words = _("The window will close when the writing is done."), _("Keep it open")
    dialog = QProgressDialog(*words, 0, 0, window)
    dialog.setWindowTitle("metricsgui")
    watch = QTimer(dialog, interval=30)
    watch.timeout.connect(lambda: None if jobs.writing else dialog.accept())
    watch.start()
    finished = bool(dialog.exec())
    watch.stop()
    dialog.deleteLater()
    return finished and _wait(window, jobs)  # one job can hand its file on to another
