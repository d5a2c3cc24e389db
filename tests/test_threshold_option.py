import json

import pytest

from metricsgui.cli import main

ROWS = "label,score\n1,9\n1,7\n1,4\n1,2\n0,8\n0,3\n0,1\n0,0\n"


@pytest.fixture
def run(tmp_path, capsys):
    path = tmp_path / "a.csv"
    path.write_text(ROWS)

    def report(rule):
        status = main(["report", str(path), "--threshold", rule, "--format", "json"])
        written = capsys.readouterr()
        return json.loads(written.out)["threshold"] if status == 0 else written.err

    return report


@pytest.mark.parametrize(
    ("rule", "cut"),
    [("sensitivity>=0.9", 2), ("sensitivity >= 75%", 4), ("specificity>=1", 9), ("ppv>=0.75", 4)],
)
def test_a_floor_gives_the_best_threshold_that_meets_it(run, rule, cut):
    assert run(rule) == cut


@pytest.mark.parametrize("rule", ["sensitivity>=0", "sensitivity>=95", "npv>=0.9"])
def test_an_impossible_floor_is_refused(run, rule):
    assert "--threshold" in run(rule)


def test_a_threshold_leaves_yes_no_results_as_they_were_observed(tmp_path, capsys):
    path = tmp_path / "a.csv"
    path.write_text("ill,marker,strip\n1,9,0\n1,7,1\n1,2,1\n0,8,0\n0,3,1\n0,1,0\n")
    columns = "--truth ill --score marker --predicted strip --threshold 5 --format json"
    assert main(["report", str(path), *columns.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    strip = next(test for test in found["tests"] if test["name"] == "strip")
    assert strip["threshold"] is None and found["comparison"][0]["paired"]
    assert strip["metrics"]["sensitivity"]["value"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(("rule", "hinted"), [("sensitivity>=0.9", True), ("youden", False)])
def test_a_floor_casts_doubt_on_assuming_that_neither_mistake_is_worse(
    tmp_path, capsys, rule, hinted
):
    (path := tmp_path / "a.csv").write_text(ROWS)
    assert main(["report", str(path), "--threshold", rule]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert ("Your target suggests that one is" in text) == hinted
    assert ("Assumed: neither mistake" in text) != hinted
