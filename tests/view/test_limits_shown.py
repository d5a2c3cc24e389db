"""Past a limit, the window says so beside the cause, and keeps the work as it was."""

import pytest

from metricsgui.io.options import Options
from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.request import Request
from metricsgui.model.teaching.worksheet import Order
from metricsgui.view.pages.decide.cut_offs.bands import BandsView
from metricsgui.view.worksheets.dialog import WorksheetDialog
from tests.view.driving import type_in
from tests.view.tour import wait_for_work


@pytest.fixture
def table(window, tmp_path):
    path, rows = tmp_path / "a.csv", (f"case {n},{n % 2},{n / 101}\n" for n in range(101))
    path.write_text("".join(["id,label,score\n", *rows]))
    window.opener.open(path, Options(request=Request("label", "score")), may_ask=False)
    return path


def test_groups(window, store, table):
    store.arrange(page="groups")
    window.page.by.chosen.emit("id")
    wait_for_work(store)
    assert "more than 100 groups" in window.page.problem.text() and store.scenario.by is None
    store.arrange(group_view="weak_spots")
    wait_for_work(store)
    assert not window.page.problem.isVisible()


def test_bands(window, store, table):
    store.arrange(page="decide", decide="cut_offs", cut_offs="bands")
    wait_for_work(store)
    before, field = store.scenario, window.page.findChild(BandsView).edges
    type_in(field, "; ".join(str(n / 25) for n in range(1, 22)))
    assert "up to 20" in field.accessibleDescription() and store.scenario is before


def test_a_join(window, store, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MATCHED_ROWS", 100)
    before = store.scenario
    window.opener.open(table, Options(request=Request("label", "score", join=table, on="id")))
    wait_for_work(store)
    assert "more than 100 rows" in window.toast.message.text() and store.scenario is before


def test_a_worksheet(window, store):
    dialog = WorksheetDialog(window, store, Order(variants=30), lambda _order: None)
    dialog.numbers["count"].setText("21")
    assert "at most 600" in dialog.problem.text() and not dialog.sheet.isEnabled()
