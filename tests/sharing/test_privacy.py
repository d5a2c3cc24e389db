"""A document and a recovery copy hold nothing that the analysis does not use."""

import pytest

from metricsgui.io import document
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.layout import Layout
from metricsgui.text.language import explain

HEADER = "patient,surname,split,model,label,score\n"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "SECRET ward").mkdir()
    rows = [
        f"SECRET-{n // 2},SECRET{n},{'test' if n % 5 else 'train'},m{n % 2},{n // 2 % 2},{n / 61}\n"
        for n in range(60)
    ]
    (folder / "runs.csv").write_text(HEADER + "".join(rows) + "SECRET-99,SECRET,test,m0,1,\n")
    homes = "".join(f"SECRET-{n},SECRET street {n}\n" for n in range(28))
    (folder / "homes.csv").write_text("patient,address\n" + homes)
    return folder


def read(folder, **asked):
    if "join" in asked:
        asked["join"] = folder / asked["join"]
    request = Request(truth="label", scores="score", only_named=True, **asked)
    return load_scenario(folder / "runs.csv", request).prepare()


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"join": "homes.csv", "on": "patient", "models": "model"},
        {"join": "homes.csv", "on": "patient", "where": ("address!=SECRET street 3", "model=m1")},
        {"models": "model", "on": "patient"},
        {"where": ("patient!=SECRET-3", "surname <> SECRET9", "split=test")},
    ],
)
def test_no_identifier_other_column_or_folder_is_written(folder, tmp_path, asked):
    scenario = read(folder, **asked)
    (saved := tmp_path / "saved").mkdir()
    document.save(saved / "study.mgui", scenario, Layout())
    Snapshot(saved).write(scenario, Layout(), None)
    assert [path.name for path in saved.iterdir() if b"SECRET" in path.read_bytes()] == []


@pytest.mark.parametrize(("column", "told"), [("Name", False), ("dni", False), ("site_name", True)])
def test_a_filter_does_not_name_one_of_a_few_people(tmp_path, column, told):
    rows = (f"{who},{row % 2},0.{row}" for who in ("Ana", "Luis", "Eva") for row in range(10))
    (path := tmp_path / "visits.csv").write_text("\n".join([f"{column},label,score", *rows]))
    scenario = load_scenario(path, Request(where=(f"{column}!=Luis",)))
    assert ("Luis" in " ".join(map(explain, scenario.source.notes))) is told


def test_a_filter_on_a_group_or_an_order_is_still_told_whole(folder):
    scenario = read(folder, where=("split=test", "score>=0.1", "patient!=SECRET-3"))
    notes = " ".join(map(explain, scenario.source.notes))
    assert all(told in notes for told in ("split=test", "score>=0.1", "patient!=…"))
