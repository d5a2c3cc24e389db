import json
import os
import subprocess
import sys

import pytest

from metricsgui.cli import main
from metricsgui.io import document
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.layout import Layout

RAPID = "--tp 40 --fn 5 --fp 4 --tn 51"


@pytest.fixture
def report(capsysbinary):
    def run(arguments, *more):
        status = main(["report", "--lang", "en", *arguments.split(), *map(str, more)])
        output = capsysbinary.readouterr()
        assert status == 0, output.err
        return output.out.decode()

    return run


@pytest.fixture
def as_json(report):
    return lambda *arguments: json.loads(
        report(*arguments, "--format", "json"), parse_constant=pytest.fail
    )


def run_process(*arguments, home):
    places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | places,
        capture_output=True,
        encoding="utf-8",
        errors="replace",  # on Windows, messages are in the console's encoding
        timeout=120,
    )


def test_known_answers_at_two_percent(as_json):
    found = as_json(f"{RAPID} --prevalence 2%")
    expected = {
        "ppv": 0.199637024,
        "npv": 0.997560543,
        "bias": 0.069050505,
        "prevalence_threshold": 0.22241847,
        "mcc": 0.401179616,
        "fowlkes_mallows": 0.421254237,
        "dor": 102,
        "kappa": 0.303289363,
        "roc_auc": 0.970788613,
    }
    assert {m: found["metrics"][m]["value"] for m in expected} == pytest.approx(expected, abs=1e-8)
    assert found["matrix"] == {"tp": 40, "fn": 5, "fp": 4, "tn": 51}
    assert found["metrics"]["roc_auc"]["modelled"]
    assert found["metrics"]["sensitivity"]["interval"] == pytest.approx([0.765, 0.952], abs=1e-3)
    assert (found["prevalence"], found["advice"]["metric"]) == (0.02, "f1")


@pytest.mark.parametrize(
    ("options", "metric"),
    [
        ("--prevalence unknown", "balanced_accuracy"),
        ("--prevalence 0.01 --threshold-open", "pr_auc"),
        ("--priority trust-positives", "ppv"),
        ("--cost-fn 10 --cost-fp 1", "expected_cost"),
    ],
)
def test_options_reach_the_advice(as_json, options, metric):
    assert as_json(f"{RAPID} {options}")["advice"]["metric"] == metric


@pytest.mark.parametrize(
    "counts", ["8 2 0 10", "4 0 0 0", "0 0 1 0", "0 2 0 1", "10 0 0 10", "0 5 5 0"]
)
@pytest.mark.parametrize("options", ["", "--prevalence 0", "--prevalence 1 --bootstrap 100"])
def test_edge_tables_give_strict_json_with_reasons(as_json, report, counts, options):
    matrix = "--tp {} --fn {} --fp {} --tn {} ".format(*counts.split())
    for entry in as_json(matrix + options)["metrics"].values():
        assert (entry["value"] is None) == ("reason" in entry)
    assert "nan" not in report(matrix + options).split()


def test_json_differs_between_languages_only_in_prose(as_json):
    def numbers(node):
        children = node.values() if isinstance(node, dict) else node
        return [
            numbers(c) if isinstance(c, dict | list) else c
            for c in children
            if not isinstance(c, str)
        ]

    english, spanish = as_json(RAPID), as_json(f"{RAPID} --lang es")
    assert numbers(english) == numbers(spanish)
    assert english["positive"] == spanish["positive"]
    assert "prevalencia" in spanish["advice"]["why"]


def test_a_rule_lists_all_its_tied_thresholds(as_json, tmp_path):
    (path := tmp_path / "a.csv").write_text("label,score\n0,1\n1,2\n0,3\n1,4\n")
    found = as_json("--threshold youden", path)
    assert (found["threshold"], found["tied_thresholds"]) == (2, [2, 4])
    assert found["rows"] == {"used": 4, "skipped": 0}


def test_a_negative_threshold_with_an_exponent(as_json):
    assert as_json(f"{RAPID} --threshold -1e-3")["threshold"] == -0.001


def test_score_picks_a_test_of_a_document(as_json, tmp_path):
    document.save(path := tmp_path / "two.mgui", TWO_TESTS, Layout())
    assert as_json("--score", "Specific test", path)["matrix"]["tp"] == 140
    assert main(["report", str(path), "--score", "nope"]) == 2


def test_a_value_has_the_digits_of_its_interval(report):
    text = " ".join(report("--tp 99812000 --fn 188000 --fp 1 --tn 1 --metrics recall").split())
    assert "99.812 % (99.811–99.813)" in text
    assert "Sensitivity (recall) 0.99812 0.99811–0.99813" in text


def test_the_text_report(report):
    text = report("--tp 231 --fn 27 --fp 32 --tn 54 --prevalence 50%")
    assert "Recommended: nMarkedness = (PPV + NPV) / 2 = (0.706 + 0.857) / 2 = 0.782" in text
    assert "PPV 70.6 %" in " ".join(text.split())
    assert "Of its negative results, 85.7 %" in " ".join(text.split())
    text = report("--tp 231 --fn 27 --fp 32 --tn 54 --prevalence 48%")
    assert "(0.6896 + 0.8667) / 2 = 0.778" in text  # with three decimals it would not add up


def test_the_outputs_name_gives_the_format(report, tmp_path):
    assert report(RAPID, "--output", tmp_path / "r.json") == ""
    assert json.loads((tmp_path / "r.json").read_bytes())["matrix"]["tp"] == 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--tp 0 --fn 0 --fp 0 --tn 0", "no cases"),
        ("--tp -1 --fn 2 --fp 3 --tn 4", "--tp"),
        ("--tp 1 --fn 2", "--fp, --tn"),
        (f"{RAPID} --prevalence 1.5", "--prevalence"),
        (f"{RAPID} --cost-fn 3", "--cost-fp"),
        (f"{RAPID} --threshold cost", "--cost-fn"),
        (f"{RAPID} --threshold best", "--threshold"),
        (f"{RAPID} --beta 0", "β"),
        (f"{RAPID} --truth y", "need a file"),
        (f"{RAPID} a.csv", "only one"),
        ("", "Give a file"),
        (f"{RAPID} --output r.xlsx", "--format"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(capsys, arguments, cause):
    assert main(["report", "--lang", "en", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_text_and_json_import_no_qt(tmp_path):
    done = run_process(
        "-X", "importtime", "-m", "metricsgui", "report", *RAPID.split(), home=tmp_path
    )
    assert done.returncode == 0
    assert not {"PySide6", "scipy", "duckdb"} & set(done.stderr.split())


@pytest.mark.parametrize("extra", [[], ["--projector"]])
def test_screenshot(tmp_path, extra):
    picture = tmp_path / "window.png"
    done = run_process(
        "-m", "metricsgui", *RAPID.split(), *extra, "--screenshot", picture, home=tmp_path
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr
    assert picture.read_bytes().startswith(b"\x89PNG") and picture.stat().st_size > 20_000


def test_a_screenshot_of_a_file_that_cannot_be_read_is_refused(tmp_path):
    done = run_process(
        "-m", "metricsgui", "missing.csv", "--screenshot", tmp_path / "w.png", home=tmp_path
    )
    assert done.returncode == 2 and "missing.csv" in done.stderr
