"""What people read: the first page, the presets, Table 2, the flow, the methods and the command."""

import io
import json
import re
import shlex
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import docx
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

from metricsgui.cli import main
from metricsgui.cli.earlier import is_earlier_output
from metricsgui.io import document
from metricsgui.io.reports import plain_text
from metricsgui.io.reports.paper import command
from metricsgui.io.reports.report import Report
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Costs, Matrix, Priority, Rates, Scenario, analyse, presets
from metricsgui.model.decision_rule import Threshold, explored
from metricsgui.model.editing import edits, roster
from metricsgui.model.editing.classes import open_class
from metricsgui.model.layout import Layout
from metricsgui.text.blocks import Code
from metricsgui.view.export.formats import render
from tests.reports import formats
from tests.reports.expected import STUDIES

_random = np.random.default_rng(5)
ILL = _random.random(160) < 0.4
MARKER, OTHER = (np.round(_random.normal(10 + gap * ILL, 2), 1) for gap in (3, 1))
RISK = np.round(1 / (1 + np.exp(12 - MARKER)), 3)
# The first 20 rows are of another site, the next 7 lack the truth, and the next 3 the marker.
USED = slice(30, None)
STUDY = "--truth outcome --positive ill --where site=north"
MARKED = f"{STUDY} --score marker"


@pytest.fixture
def table(tmp_path, monkeypatch):
    (folder := tmp_path / "private folder").mkdir()
    lines = ["patient,site,sex,outcome,marker,other,risk"]
    for i, ill in enumerate(ILL):
        truth = "" if 20 <= i < 27 else "ill" if ill else "well"
        marker, site = "" if 27 <= i < 30 else MARKER[i], "south" if i < 20 else "north"
        lines.append(f"p{i}x,{site},{'FM'[i % 2]},{truth},{marker},{OTHER[i]},{RISK[i]}")
    (path := folder / "my study.csv").write_text("\n".join(lines))
    monkeypatch.chdir(folder)
    return path


@pytest.fixture
def run(table, capsys):
    def run(options, *more, file=table):
        assert main(["report", str(file), *shlex.split(options), "--lang", "en", *more]) == 0
        return capsys.readouterr().out

    return run


def sections(text):
    _head, *parts = re.split(r"\n\n(.+)\n=+\n\n", text)
    return {title: formats.squeezed(body) for title, body in zip(*[iter(parts)] * 2, strict=True)}


def counts(cut):
    called, ill = MARKER[USED] >= cut, ILL[USED]
    return [int((a & b).sum()) for a in (ill, ~ill) for b in (called, ~called)]


def test_the_first_page_answers_the_question(run):
    found = sections(run(f"{MARKED} --threshold 11.5"))
    tp, fn, fp, tn = counts(11.5)
    low, high = proportion_confint(tp, tp + fn, method="wilson")
    assert next(iter(found)) == "Summary"
    for words in (
        "“marker”, against the truth in “outcome”",
        f"130 cases: {tp + fn} “ill” and {fp + tn} “well”",
        "Only rows with “site=north” were used. 10 of the 160 rows were left out",
        f"nMarkedness = {(tp / (tp + fp) + tn / (tn + fn)) / 2:.3f} (95 % CI",
        "score ≥ 11.5",
        f"finds {tp} and misses {fn}",
        f"(95 % CI {100 * low:.1f}–{100 * high:.1f})",
        f"wrongly flags {fp}",
        "Cautions Assumed",
    ):
        assert words in found["Summary"]


def test_the_first_page_describes_the_winner(run):
    summary = sections(run(f"{STUDY} --score other --score marker"))["Summary"]
    assert "“marker” wins" in summary and "What “marker” does" in summary
    assert f"{roc_auc_score(ILL[USED], MARKER[USED]):.3f} (95 % CI" in summary


@pytest.mark.parametrize(
    ("options", "title", "has", "lacks"),
    [
        ("--score marker", "Diagnostic accuracy", "What a result means", "Calibration"),
        ("--score risk --as-risk", "Performance of a pred", "Calibration", "Best thresholds"),
        ("--score risk", "Model card", "Best thresholds", "What a result means"),
        (
            "--score risk --preset stard",
            "Diagnostic accuracy",
            "What a result means",
            "Calibration",
        ),
        (
            "--score risk --section beliefs --no-section matrix",
            "Model",
            "Metrics",
            "Confusion matrix",
        ),
    ],
)
def test_the_preset_follows_the_use_unless_it_is_given(run, options, title, has, lacks):
    text = run(f"{STUDY} {options}")
    assert text.startswith(title) and has in sections(text) and lacks not in sections(text)
    assert "I tested positive" not in text and "every case" not in text


def test_only_the_ticked_metrics_are_printed_and_described(run):
    found = sections(
        run(f"{MARKED} --threshold 11.5 --metrics kappa,mcc --no-section table2,thresholds")
    )
    assert "MCC" in found["Metrics"] and "Accuracy" not in found["Metrics"]
    assert "Kappa" in found["Methods"]
    assert not any(word in found["Methods"] for word in ("PR-AUC", "Accuracy", "Holm", "cross-val"))


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_programs_get_everything_whatever_is_ticked(run, kind):
    bare = f"{MARKED} --preset tripod --no-section all --metrics f1"
    assert run(bare, "--format", kind) == run(MARKED, "--format", kind)


@pytest.mark.parametrize(
    "options",
    [
        "--score marker --section nope",
        "--score marker --metrics nope",
        "--score marker --figure-width 2m",
        "--score marker --figure-width 50cm",
        "--predicted sex --truth site --x-label x",
    ],
)
def test_bad_choices_are_refused(table, options):
    assert main(["report", str(table), *STUDY.split()[:2], *options.split()]) == 2


def test_the_flow_adds_up(run):
    assert sections(run(MARKED))["Flow of the cases"] == (
        "Rows read: 160. Filtered out: 20 (They do not meet “site=north”). "
        "Left out: 10 (No truth: 7; No result: 3). Rows analysed: 130."
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--threshold 11.5", "“marker” ≥ 11.5, as given"),
        (
            "--threshold youden",
            "same cases (rule: Highest Youden's J). The cut-off of “marker” was",
        ),
        ("--threshold 'sensitivity>=0.9'", "rule: Sensitivity at least 90 %"),
        ("", "the program's default here"),
        ("--threshold youden --choose-on sex=F", "as chosen on “sex = F”"),
        ("--score other --threshold 11", "Tango's interval and McNemar's test"),
        ("--score other --lower-score risk", "number of pairs by Holm's method"),
        ("--cost-fn 5 --cost-fp 1", "a cost of 5, and a false positive 1"),
        ("--area-interval delong", "DeLong (ROC-AUC)"),
    ],
)
def test_the_methods_say_what_was_done(run, options, said):
    methods = sections(run(f"{MARKED} {options}"))["Methods"]
    assert said in methods and "read from “outcome”" in methods and "“site=north”" in methods
    assert "no truth: 7" in methods and "no result: 3" in methods


def command_in(text):
    (line,) = (each for each in text.splitlines() if each.startswith("metricsgui report"))
    return shlex.split(line, posix=True)[1:]


def test_the_command_gives_the_report_again_and_names_no_folder(run, table, capsys):
    options = f"{MARKED} --threshold='ppv>=0.8' --prevalence 5% --by sex --bootstrap 100"
    run(options, "--output", str(table.with_name("out.txt")))
    text = table.with_name("out.txt").read_text("utf-8")
    assert "private folder" not in text and "out.txt" not in text
    assert main(command_in(text)) == 0 and capsys.readouterr().out == text


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("site=north", "site=north"),
        ("ppv>=0.8", '"ppv>=0.8"'),
        ("R&D|x", '"R&D|x"'),
        ("1,2", '"1,2"'),
        ('a "b&c"', '"a ""b&c"""'),
        ("a\\b \\", '"a\\b \\\\"'),
    ],
)
def test_the_command_is_quoted_for_the_shell_of_windows(monkeypatch, word, typed):
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    report = Report(analyse(Scenario.of(Matrix(4, 1, 2, 3))), arguments=(word,))
    assert Code(f"metricsgui report {typed} --lang en") in list(command.build(report))


def test_the_command_withholds_an_identifier(run):
    text = run(f"{MARKED} --where patient!=p77x")
    assert "p77x" not in text and {"patient!=…", "site=north"} <= set(command_in(text))


def test_the_command_withholds_an_identifier_that_splits_the_rows(run):
    text = run(f"{MARKED} --choose-on patient!=p77x")
    assert "p77x" not in text and {"patient!=…", "site=north"} <= set(command_in(text))


EDITS = {
    "answers": lambda s: s.answering(prevalence=0.03, costs=Costs(5, 1), priority=Priority.NONE),
    "a threshold": lambda s: s.with_test(rule=Threshold(11.3)),
    "the classes": lambda s: s.swapped,
    "the direction": edits.with_direction_flipped,
    "more": lambda s: s.stating(grey_zone=(0.9, 0.8), bands=(9.5, 12.0), by="sex", max_fpr=0.2),
    "ticks": lambda s: replace(s, preset="tripod", report_metrics=("f1",), figure_width=8.5),
    "a drag": lambda s: s.with_test(rule=explored(11.3)),
    "a pinned copy": lambda s: roster.pinned(s, "copy").with_test(rule=Threshold(9.0)),
}


def loaded(table):
    return load_scenario(table, Request("outcome", "marker", positive="ill", where="site=north"))


def repeated(report, capsys):
    """The command of a report that no command made, and the JSON that it gives."""
    command = command_in(plain_text.render(report))
    if command[1].endswith(document.SUFFIX):
        document.save(Path(command[1]), report.scenario, Layout())
    assert main([*command, "--format", "json"]) == 0
    return command, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("edit", EDITS)
def test_the_command_repeats_what_was_done_in_the_window(table, capsys, edit):
    report = Report(analyse(EDITS[edit](loaded(table))))
    (command, again), own = repeated(report, capsys), formats.as_json(report)
    assert command[1] == ("my study.mgui" if edit == "a pinned copy" else "my study.csv")
    if edit == "a drag":  # no option leaves the use unanswered beside a threshold, and it says so
        assert "marked as assumed, may differ" in formats.printed(report, "text")
        own["advice"]["assumed"].remove("use")
    assert again == own


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02),
        Scenario.of(Rates(0.9, 0.8), prevalence_known=False),
        open_class(STUDIES["classes"], 1),
    ],
)
def test_the_command_repeats_what_was_typed(table, capsys, scenario):
    report = Report(analyse(scenario))
    assert repeated(report, capsys)[1] == formats.as_json(report)


def test_a_table_that_has_changed_is_not_offered_for_the_command(table):
    report = Report(analyse(loaded(table)))
    table.write_text(table.read_text() + "\npx,north,F,ill,1,1,0.1")
    blocks = [block for section in report.sections() for block in section.blocks]
    (command,) = (block.text for block in blocks if isinstance(block, Code))
    assert shlex.split(command) == ["metricsgui", "report", "my study.mgui", "--lang", "en"]


def test_word_has_real_headings_and_tables(qapp, table):
    scenario = replace(loaded(table).with_test(rule=Threshold(11.5)), figure_width=8.5)
    scenario = scenario.with_test(name="<b>&\x01")
    word = docx.Document(io.BytesIO(render(Report(analyse(scenario)), "docx")))
    headings = [each.text for each in word.paragraphs if each.style.name == "Heading 1"]
    assert headings[0] == "Summary" and "Methods" in headings
    (table2,) = (each for each in word.tables if each.cell(0, 2).text == "n")
    header, row = ([cell.text for cell in each.cells] for each in table2.rows)
    assert " ".join(header) == "Test Cut-off n ROC-AUC Sensitivity Specificity PPV NPV LR+ LR−"
    tp, fn, fp, tn = counts(11.5)
    low, high = (100 * x for x in proportion_confint(tn, fp + tn, method="wilson"))
    assert row[:3] == ["<b>& ", "≥\u00a011.5", "130"]
    assert row[5] == f"{tn}/{fp + tn}\n{100 * tn / (fp + tn):.1f}\u00a0%\n({low:.1f}–{high:.1f})"
    assert row[8].startswith(f"{tp / (tp + fn) / (fp / (fp + tn)):.2f}\n(")
    assert all(each._tbl.xpath("w:tr[1]/w:trPr/w:tblHeader") for each in word.tables)
    assert word.inline_shapes[0].width.cm == pytest.approx(8.5, abs=0.02)


def test_a_manuscript_and_the_first_releases_text_are_told_apart(qapp, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(render(Report(analyse(STUDIES["typed"])), "docx"))
    assert is_earlier_output(path, "docx") and zipfile.ZipFile(path).testzip() is None
    docx.Document(path).save(path)
    assert not is_earlier_output(path, "docx")
    path.write_bytes(b"Data\n====\n\n100 cases.\n\nConfusion matrix\n================\n\nTruth\n")
    assert is_earlier_output(path, "text")


@pytest.mark.parametrize("preset", presets.PRESETS)
@pytest.mark.parametrize("matrix", [(3, 2, 0, 0), (0, 0, 0, 4), (5, 0, 0, 5)])
def test_empty_cells_leave_every_preset_whole(preset, matrix):
    report = Report(analyse(Scenario.of(Matrix(*matrix), preset=preset)))
    text = plain_text.render(report)
    assert "Best thresholds" not in [section.title for section in report.sections()]
    assert "Left for the authors" in sections(text) and not re.search(r"\bnan\b|[{}]", text)
