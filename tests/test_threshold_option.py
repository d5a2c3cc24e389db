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
