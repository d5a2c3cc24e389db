"""Groups, matched tables, bands and worksheets are taken up to their stated limits, and no more."""

from pathlib import Path

import pytest

import metricsgui
from metricsgui.cli import main
from metricsgui.io.tables import adding
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.opening import limits
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched


@pytest.fixture(autouse=True)
def tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "MAX_MATCHED_ROWS", 100)
    for rows in (100, 101):
        cases = (f"case {n},{n % 2},{n / rows}\n" for n in range(rows))
        Path(f"{rows}.csv").write_text("".join(["id,label,score\n", *cases]))


def edges(count):
    return ",".join(str((n + 1) / 25) for n in range(count))


@pytest.mark.parametrize(
    ("file", "given", "refusal"),
    [
        ("101.csv", {"by": "id"}, "more than 100 groups"),
        ("100.csv", {"bands": edges(21)}, "up to 20 scores"),
        ("101.csv", {"join": "100.csv", "on": "id"}, "more than 100 rows"),
        ("100.csv", {"join": "101.csv", "on": "id"}, "more than 100 rows"),
    ],
)
def test_one_too_many_is_refused(file, given, refusal, capsys):
    given = given | {"truth": "label", "score": "score"}
    assert main(["report", file, *(f"--{name}={value}" for name, value in given.items())]) == 2
    assert refusal in capsys.readouterr().err
    with pytest.raises(InputError, match=refusal):
        metricsgui.evaluate(file, **given)


def test_the_limits_themselves_are_taken():
    given = {"by": "id", "bands": edges(20), "join": "100.csv", "on": "id"}
    found = metricsgui.evaluate("100.csv", truth="label", score="score", **given).to_dict()
    assert (len(found["groups"]), len(found["decision"]["bands"])) == (100, 21)


def test_a_test_from_too_long_a_table_is_not_matched():
    old, new = (load_scenario(Path(f"{n}.csv"), Request("label", "score")) for n in (100, 101))
    with pytest.raises(InputError, match="more than 100 rows"):
        adding.with_tests_of(old, new, False, "id", unwatched)


@pytest.mark.parametrize(("count", "variants", "most"), [(101, 1, 100), (1, 31, 30), (21, 30, 600)])
def test_too_long_a_worksheet_is_refused(count, variants, most, capsys):
    assert main(["worksheet", f"--count={count}", f"--variants={variants}", "--output=a.pdf"]) == 2
    assert str(most) in capsys.readouterr().err and not Path("a.pdf").exists()
