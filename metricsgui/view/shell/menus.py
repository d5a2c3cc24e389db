"""What the menu bar holds, and what its commands do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from metricsgui.model.base.messages import InputError, Phrase
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text import evidence
from metricsgui.text.language import LANGUAGES, _, language
from metricsgui.text.lists import joined
from metricsgui.view.errors.ways_in import KEY, list_rows
from metricsgui.view.files.opener import Opener
from metricsgui.view.pages import PAGES
from metricsgui.view.panels.requirements_dialog import ask_requirements
from metricsgui.view.planning import plan_study
from metricsgui.view.shell import appearance
from metricsgui.view.shell.columns import Columns, Side
from metricsgui.view.shell.menu_rows import Command, Row, Submenu
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.style.wording import add_choice, menu_text
from metricsgui.view.widgets import focus

_Key = QKeySequence.StandardKey
_Role = QAction.MenuRole


class Callbacks(NamedTuple):
    """What only the window can do."""

    save: Callable[[], object]
    save_as: Callable[[], object]
    reload: Callable[[], object]
    type_matrix: Callable[[], object]
    type_prevalence: Callable[[], object]
    turn_to: Callable[[str], object]
    next_panel: Callable[[], object]
    project: Callable[[QScreen | None], object]


def rows(
    window: QWidget, store: Store, opener: Opener, columns: Columns, calls: Callbacks
) -> dict[Phrase, list[Row]]:
    def folding(name: str, text: Phrase, side: Side, key: str) -> Command:
        return Command(name, text, partial(columns.toggle, side), (key,), side.isChecked)

    def has_table() -> bool:
        return store.scenario.holds_rows

    pages: list[Row] = [
        Command(page_id, page.title, partial(calls.turn_to, page_id), (page.key,))
        for page_id, page in PAGES.items()
    ]
    next_panel = Command("next_panel", Phrase("&Next panel"), calls.next_panel, ("F6",))
    return {
        Phrase("&File"): [
            Command("open", Phrase("&Open…"), opener.choose, (_Key.Open,)),
            Submenu(Phrase("Open &recent"), partial(_fill_recent, opener)),
            Submenu(Phrase("&Unsaved work"), opener.fill_unsaved_menu),
            Command("columns", Phrase("&Columns…"), opener.choose_columns, listed=has_table),
            Command(
                "judge",
                Phrase("&Judge on other cases…"),
                opener.judge_elsewhere,
                listed=has_table,
            ),
            Command(
                "reload", Phrase("Re&load the table"), calls.reload, ("Ctrl+R",), listed=has_table
            ),
            None,
            Command("save", Phrase("&Save"), calls.save, (_Key.Save,)),
            Command("save_as", Phrase("Save &as…"), calls.save_as, ("Ctrl+Shift+S",)),
            Command(
                "report",
                Phrase("&Export a report…"),
                partial(_export_report, window, store, opener),
                ("Ctrl+E",),
            ),
            None,
            Command("quit", Phrase("&Quit"), window.close, ("Ctrl+Q",), role=_Role.QuitRole),
        ],
        Phrase("&Edit"): [
            Command("undo", Phrase("&Undo"), store.undo, (_Key.Undo,)),
            Command("redo", Phrase("&Redo"), store.redo, (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")),
            None,
            Command("type", Phrase("&Type a new matrix"), calls.type_matrix, (_Key.New,)),
            Command("paste", Phrase("&Paste a matrix or predictions"), opener.paste, (_Key.Paste,)),
            Command(
                "paper", Phrase("Enter a paper's &figures…"), partial(_enter_paper, window, store)
            ),
            Command(
                "prevalence", Phrase("Set the pre&valence"), calls.type_prevalence, ("Ctrl+P",)
            ),
            Command("threshold", Phrase("&Copy the threshold"), partial(_copy_threshold, store)),
            Command("swap", Phrase("&Swap the classes"), store.swap_classes),
            None,
            Command("plan", Phrase("&How many patients?…"), partial(plan_study, window, store)),
            Command("require", Phrase("Re&quirements…"), partial(ask_requirements, window, store)),
            None,
            Command(
                "preferences",
                Phrase("Prefere&nces…"),
                partial(_show_preferences, window, store),
                ("Ctrl+,",),
                role=_Role.PreferencesRole,
            ),
        ],
        Phrase("E&xamples"): [
            Phrase("Illustrative, with made-up counts"),
            *(
                Command(key, example.source.title, partial(store.open, example))
                for key, example in EXAMPLES.items()
            ),
            Command(
                "two_tests",
                TWO_TESTS.source.title,
                partial(store.open, TWO_TESTS, Layout("compare")),
            ),
            None,
            Command(
                "real", Phrase("Real data: two breast cancer models"), opener.open_real_example
            ),
            Command(
                "real_groups",
                Phrase("Real data: heart disease in four hospitals"),
                opener.open_grouped_example,
            ),
        ],
        Phrase("&View"): [
            Submenu(Phrase("&Go to"), [*pages, None, next_panel]),
            None,
            folding("left", Phrase("&Matrix and sliders"), columns.left, "F7"),
            folding("right", Phrase("&Advice"), columns.right, "F8"),
            Command(
                "rows",
                Phrase("&List the rows of a cell"),
                partial(list_rows, window, store),
                (KEY,),
                listed=has_table,
            ),
            None,
            Command(
                "intervals",
                Phrase("95 % &intervals"),
                store.toggle_intervals,
                ("Ctrl+I",),
                lambda: store.layout.intervals,
            ),
            Submenu(Phrase("Methods for intervals"), partial(_fill_methods, store)),
            None,
            Command("projector", Phrase("&Projector mode"), partial(calls.project, None), ("F5",)),
            Submenu(Phrase("Project on"), partial(_fill_screens, calls.project), _has_screens),
            Command(
                "dark",
                Phrase("&Dark theme"),
                partial(appearance.toggle_dark, store),
                ("Ctrl+D",),
                lambda: theme.current() is theme.DARK,
            ),
            *(
                Command(
                    code,
                    name,
                    partial(appearance.choose_language, store, code),
                    listed=partial(_is_other_language, code),
                )
                for code, name in LANGUAGES.items()
            ),
        ],
        Phrase("&Help"): [
            Command("manual", Phrase("&Manual"), partial(_show_manual, window, store), ("F1",)),
            Command(
                "about",
                Phrase("&About metricsgui"),
                partial(_show_about, window),
                role=_Role.AboutRole,
            ),
            Command("about_qt", Phrase("About &Qt"), QApplication.aboutQt, role=_Role.AboutQtRole),
        ],
    }


def _export_report(window: QWidget, store: Store, opener: Opener) -> None:
    from metricsgui.view.export.report_dialog import ReportDialog

    focus.finish_typing()
    ReportDialog(window, store, opener.document_name).open()


def _copy_threshold(store: Store) -> None:
    """For a program: with every digit and a decimal point, and on the model's own scale."""
    focus.finish_typing()
    test = store.scenario.test
    scores, cut = test.stated.scores, test.stated_cut
    if scores is None or cut is None:
        store.refuse(InputError("These results do not come from one threshold on real scores."))
        return
    copied = scores.grade_at(cut) or repr(float(cut))
    QApplication.clipboard().setText(copied)
    rule = f"{evidence.sign(scores)} {copied}"
    told = _("Copied. Positive when “{name}” {rule}.", name=test.name, rule=rule)
    scale = _("That is a logit, as in the table.") if test.from_logits else ""
    store.tell(
        joined(told, scale, _("That is before the recalibration.") if test.correction else "")
    )


def _enter_paper(window: QWidget, store: Store) -> None:
    from metricsgui.view.panels.paper_dialog import PaperDialog

    PaperDialog(window, store, adding=store.layout.page == "compare").open()


def _show_manual(window: QWidget, store: Store) -> None:
    from metricsgui.view.shell.help import show_manual

    show_manual(window, store)


def _show_preferences(window: QWidget, store: Store) -> None:
    from metricsgui.view.shell.dialogs import PreferencesDialog

    PreferencesDialog(window, store).open()


def _show_about(window: QWidget) -> None:
    from metricsgui.view.shell.dialogs import show_about

    show_about(window)


def _fill_methods(store: Store, menu: QMenu) -> None:
    menu.addAction(_("Method for proportions")).setEnabled(False)
    for method, name in (("wilson", "Wilson"), ("exact", _("Exact (Clopper–Pearson)"))):
        chosen = method == store.scenario.interval_method
        add_choice(menu, name, chosen, partial(store.answer, interval_method=method))
    menu.addSeparator()
    menu.addAction(_("Method for ROC areas")).setEnabled(False)
    for method, name in (
        ("robust", _("Robust (logit-t and Newcombe)")),
        ("delong", _("Plain DeLong")),
    ):
        chosen = method == store.scenario.area_method
        add_choice(menu, name, chosen, partial(store.answer, area_method=method))


def _is_other_language(code: str) -> bool:
    return language() != code


def _has_screens() -> bool:
    return len(QGuiApplication.screens()) > 1


def _fill_recent(opener: Opener, menu: QMenu) -> None:
    for path in preferences.recent_files():
        menu.addAction(menu_text(path.name), partial(opener.open, path))
    menu.addSeparator()
    menu.addAction(_("Clear the list"), preferences.forget_recent_files)


def _fill_screens(project: Callable[[QScreen], object], menu: QMenu) -> None:
    for screen in QGuiApplication.screens():
        name = f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
        menu.addAction(menu_text(name), partial(project, screen))
