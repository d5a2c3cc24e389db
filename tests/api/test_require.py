"""`--require`."""

import json

import pytest

from metricsgui import evaluate
from metricsgui.cli import main

TYPED = ["--tp=45", "--fn=5", "--fp=4", "--tn=46"]


def run(capsys, evidence, *required):
    status = main(["report", *evidence, "--format=json", *(f"--require={r}" for r in required)])
    out, err = capsys.readouterr()
    return status, out and json.loads(out), err.splitlines()


@pytest.mark.parametrize(
    ("required", "status"),
    [
        ("sensitivity>=0.9", 0),
        (" Recall >= 90 % ", 0),
        ("fnr<=0.1", 0),
        ("fnr<=0.0999", 1),
        ("flagged<=49", 0),
        ("flagged<=48", 1),
        ("Flagged <= 49 %", 0),
        ("flagged<=48.9%", 1),
        ("flagged>=40%", 0),
        ("brier<=1", 1),  # undefined
        ("roc_auc>=0.5", 1),  # modelled
    ],
)
def test_it_reports_and_then_fails(capsys, required, status):
    found, report, complaints = run(capsys, TYPED, "specificity>=0.5", required)
    assert (found, len(complaints), report["matrix"]["tp"]) == (status, status, 45)
    assert [each["holds"] for each in report["requirements"]] == [True, not status]
    assert report["requirements_met"] is (not status)


@pytest.mark.parametrize(
    "required", ["recall>0.9", "recall>=90", "recal>=0.9", "f1>=nan", "macro_f1>=0.5", "x:f1>=0.5"]
)
def test_one_that_cannot_apply_is_bad_input(capsys, required):
    assert run(capsys, TYPED, required)[:2] == (2, "")


def test_an_alert_budget_is_gated_as_it_is_set(capsys, tmp_path):
    status, report, (complaint,) = run(capsys, [*TYPED, "--prevalence=1%"], "flagged<=5%")
    found = report["requirements"][0]["found"]
    assert status == 1 and "Share flagged ≤ 0.05" in complaint
    assert found["value"] == pytest.approx(0.01 * 0.9 + 0.99 * 0.08)
    assert found["interval"][0] < found["value"] < found["interval"][1]
    assert run(capsys, TYPED, "flagged<=0.05")[0] == 2  # neither a count nor a percentage
    assert run(capsys, ["--sensitivity=0.9", "--specificity=0.9"], "flagged<=500")[0] == 1
    evaluate(tp=45, fn=5, fp=4, tn=46, require=["flagged<=49", "flagged<=5%"]).save(
        tmp_path / "a.mgui"
    )
    kept = run(capsys, [str(tmp_path / "a.mgui")])[1]["requirements"]
    assert [each["holds"] for each in kept] == [True, False]
    assert run(capsys, TYPED, *(each["requirement"] for each in kept))[1]["requirements"] == kept


def test_a_near_miss_shows_its_digits(capsys):
    assert "(0.9184)" not in run(capsys, TYPED, "ppv>=0.95")[2][0]
    assert "(0.91837)" in run(capsys, TYPED, "ppv>=0.9184")[2][0]


def test_every_test_must_meet_it_unless_it_names_one(capsys, tmp_path):
    (tmp_path / "a.csv").write_text("truth,new,old\n" + "1,1,1\n1,1,0\n0,0,0\n" * 9)
    two = [str(tmp_path / "a.csv"), "--predicted=new", "--predicted=old"]
    status, _, (complaint,) = run(capsys, two, "recall>=0.9")
    assert status == 1 and "“old” (0.500)" in complaint
    assert run(capsys, two, "new:recall>=0.9")[0] == 0


def test_many_classes_have_their_own_ids(capsys, tmp_path):
    (tmp_path / "a.csv").write_text("truth,predicted\n" + "a,a\nb,b\nc,c\nc,b\n" * 9)
    table = [str(tmp_path / "a.csv")]
    assert run(capsys, table, "macro_f1>=0.77", "accuracy>=0.75")[0] == 0
    assert run(capsys, table, "macro_f1>=0.78")[0] == 1
    assert run(capsys, table, "recall>=0.5")[0] == 2
    assert run(capsys, [*table, "--positive=c"], "recall>=0.6")[0] == 1


def test_per_group_holds_each_group_to_it(capsys, tmp_path):
    rows = "1,1,north\n0,0,north\n" * 9 + "1,1,south\n1,0,south\n0,0,south\n0,0,west\n"
    (tmp_path / "a.csv").write_text("truth,predicted,region\n" + rows)
    table = [str(tmp_path / "a.csv"), "--by=region"]
    assert run(capsys, table, "recall>=0.9")[0] == 0
    status, report, complaints = run(capsys, table, "recall >= 90 % per group")
    found = [(each["group"], each["found"]["value"]) for each in report["requirements"]]
    assert (status, found) == (1, [("north", 1), ("south", 0.5), ("west", None)])
    assert len(complaints) == 2 and "where region = south (0.500)" in complaints[0]
    assert run(capsys, table, "specificity>=1 per group")[0] == 0
    assert run(capsys, table[:1], "recall>=0.5 per group")[0] == 2


def test_many_groups_that_fall_short_do_not_flood_the_summary():
    result = evaluate(
        [1, 0] * 30,
        [0, 0] * 30,
        by=[f"g{i // 2}" for i in range(60)],
        require="recall>=0.5 per group",
    )
    assert len(result.unmet) == 30 and repr(result).count("Not") == 6


def test_rows_that_escape_the_gate_are_counted_in_the_log(capsys, tmp_path):
    rows = "1,0.9,0.9\n0,0.1,0.1\n" * 9 + "1,,0.2\n" * 30
    (tmp_path / "a.csv").write_text("truth,new,old\n" + rows)
    table = [str(tmp_path / "a.csv"), "--score=new"]
    said = "metricsgui: --require: Some rows were not checked. Missing results: 30."
    assert run(capsys, table, "recall>=0.9", "fpr<=0.1")[::2] == (0, [said])
    assert run(capsys, table)[2] == []
    assert run(capsys, [*table, "--score=old"], "old:recall>=0.1")[2] == []
    assert "30" in run(capsys, [*table, "--score=old"], "new:recall>=0.1")[2][0]


def test_a_document_says_how_to_gate_another_table(capsys, tmp_path):
    evaluate([1, 0], [0.9, 0.1]).save(tmp_path / "a.mgui")
    (tmp_path / "b.csv").write_text("truth,score\n1,0.9\n0,0.1\n")
    given = [str(tmp_path / "a.mgui"), f"--judge-on={tmp_path / 'b.csv'}"]
    status, _, (complaint,) = run(capsys, given, "recall>=0.9")
    assert status == 2 and "cannot take --judge-on" in complaint and "--threshold" in complaint
