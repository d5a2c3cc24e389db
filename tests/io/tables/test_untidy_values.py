"""Limits of detection, grades, lists, and numbers as people write them."""

import numpy as np
import pytest
from scipy.stats import rankdata

from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.reading.numeric.unreadable import BadNumber
from tests.io.tables.scanning import said, scanned


@pytest.fixture
def read(tmp_path):
    def column(cells, separator=";", **request):
        lines = [f"{index % 2}{separator}{cell}" for index, cell in enumerate(cells)]
        text = "\n".join([f"y{separator}x", *lines])
        return scanned(tmp_path, text, scores="x", **request)

    return column


@pytest.mark.parametrize(
    "ascending",
    [
        ["<0,02", "0,02", "0,5", "500", ">500"],
        ["< 5", "≤ 20", "20", "499.9", "≥500", "> 1000"],
        ["<=20", "15", "30", "600", ">=500"],
        ["<LOD", "<1", "1", "7", ">ULOQ"],
        ["indetectable", "0", "40"],
        ["<-3", "-3", "-1", ">0"],
        ["<1 %", "1%", "50 %", ">99%"],
        ["<10", ">10"],
        ["<0,5", "980", "1.250", ">2.000"],
    ],
)
@pytest.mark.parametrize("down", [0, SAMPLE_ROWS])
def test_limits_are_the_lowest_and_the_highest(read, ascending, down):
    rows = read([ascending[1]] * down + ascending)
    values = rows.scores["x"][down:]
    assert np.isfinite(values).all()
    assert rankdata(values).tolist() == list(range(1, len(ascending) + 1))
    assert "beyond a limit" in said(rows)


def test_a_limit_stays_near_its_number_and_a_probability_inside_0_to_1(read):
    assert read(["<20", "35", ">500"]).scores["x"].tolist() == [19.99, 35, 500.1]
    low, _, high = read(["<0.001", "0.5", ">0.99999"]).scores["x"]
    assert 0 < low < 0.001
    assert 0.99999 < high < 1


def test_a_value_measured_beyond_a_limit_is_said(read):
    assert "uncertain" in said(read(["<20", "15", "30"]))
    assert "uncertain" not in said(read(["<20", "20", "30"]))


@pytest.mark.parametrize(
    ("cells", "request_", "ranks", "names"),
    [
        ("alto bajo Medio Bajo bajo", {}, [2, 0, 1, 0, 0], "bajo Medio alto"),
        ("++ - + trace", {}, [3, 0, 2, 1], "- trace + ++"),
        ("high none low", {}, [2, 0, 1], "none low high"),
        ("high - low invalid", {}, [1, 0], "low high"),
        ("3 4b 4a 5", {}, [0, 2, 1, 3], "3 4a 4b 5"),
        ("Positive Negative", {}, [1, 0], "Negative Positive"),
        ("+ - +", {}, [1, 0, 1], "- +"),
        ("malignant indeterminate benign", {}, [2, 1, 0], "benign indeterminate malignant"),
        ("Red green", {"order": ("green", "amber", "red")}, [2, 0], "green amber red"),
        ("low high", {"order": ("high", "low")}, [1, 0], "high low"),
        ("1 3 2", {"order": ("3", "2", "1")}, [2, 0, 1], "3 2 1"),
        ("low odd high", {"ignore": "odd"}, [0, 1], "low high"),
    ],
)
def test_grades_are_ranked(read, cells, request_, ranks, names):
    rows = read(cells.split(), **request_)
    assert rows.scores["x"].tolist() == ranks
    assert rows.grades["x"] == tuple(names.split())


def test_unusual_grades_are_asked_about(read):
    with pytest.raises(Question, match=r"“amber”.*--order") as asked:
        read(["red", "amber", "green"])
    assert "--" not in asked.value.asking.template
    assert (
        len(set(read(["red", "amber", "green"], **asked.value.replies[0].changes).scores["x"])) == 3
    )
    with pytest.raises(Question, match=r"no place.*“amber”"):
        read(["red", "amber", "green"], order=("green", "red"))


@pytest.mark.parametrize("cell", ["0_5", "1e1_0", "+-1", "inf", "-Infinity", "1e999", "<", "<1_0"])
@pytest.mark.parametrize("down", [2, SAMPLE_ROWS])
def test_what_is_no_number_is_named_with_its_row(read, cell, down):
    cells = ["0.5"] * down + [cell]
    with pytest.raises(BadNumber, match=f"Row {down + 2}.*--skip-unreadable") as asked:
        read(cells)
    assert asked.value.values["text"] == cell
    rows = read(cells, **asked.value.replies[0].changes)
    assert (rows.source.rows_used, rows.source.rows_skipped) == (down, 1)


@pytest.mark.parametrize("down", [1, SAMPLE_ROWS])
@pytest.mark.parametrize(
    ("separator", "top", "cell"),
    [("\t", "980", "1.250"), (";", "2", "1.250"), (",", "98", "1.250"), ("\t", "7", "1,250")],
)
def test_a_doubtful_mark_is_asked_about_wherever_it_is(read, down, separator, top, cell):
    cells = [top] * down + [cell]
    with pytest.raises(Question, match=f"Row {down + 2}.*--decimal") as asked:
        read(cells, separator, skip_unreadable=True)
    answers = [read(cells, separator, **reply.changes) for reply in asked.value.replies]
    assert [rows.scores["x"][-1] for rows in answers] == [1.25, 1250]


@pytest.mark.parametrize("down", [0, SAMPLE_ROWS])
def test_the_whole_column_settles_its_marks(read, down):
    for cells, value in (["1.250", "0,5"], 1250), (["1.250", "1.000.000"], 1250):
        assert read(["3"] * down + cells, "\t").scores["x"][down] == value


@pytest.mark.parametrize("top", ["", "0.5"])
def test_late_percentages_do_not_mix_with_bare_numbers(read, top):
    with pytest.raises(BadNumber, match=r"“35”.*mixes percentages"):
        read([top] * SAMPLE_ROWS + ["20%", "35", "90%"])


@pytest.mark.parametrize(
    ("cells", "values"), [(["0,25", "1.200"], [0.25, 1200]), (["high", "low"], [1, 0])]
)
def test_a_column_may_start_late(read, cells, values):
    assert read([""] * SAMPLE_ROWS + cells).scores["x"].tolist() == values


def test_counts_with_three_zeros_are_asked_about(tmp_path):
    text = "y,p,n\n1,1,12.000\n0,0,25.000\n"
    with pytest.raises(Question, match=r"12\.000"):
        scanned(tmp_path, text, predicted="p", count="n")
    for text_, decimal, counts in [
        (text, "point", [12, 25]),
        (text, "comma", [12000, 25000]),
        (text.replace("25.000", "25"), None, [12000, 25]),
    ]:
        rows = scanned(tmp_path, text_, predicted="p", count="n", decimal=decimal)
        assert rows.dataset.counts.tolist() == counts


@pytest.mark.parametrize("form", ["[{},{}]", "[{} {} ]", "({}, {})", "tensor([{}, {}])"])
@pytest.mark.parametrize("down", [0, SAMPLE_ROWS])
def test_a_list_in_a_cell_is_a_score_for_each_class(read, form, down):
    rows = read([""] * down + [form.format(0.25, 0.75), "NA", form.format("1e-2", 0.99)], "\t")
    assert [each.tolist() for each in rows.vectors["x"]] == [[0.25, 0.01], [0.75, 0.99]]
    assert rows.source.rows_skipped == down + 1


def test_lists_with_decimal_commas_or_of_another_length(read):
    assert read(["[0,2; 0,8]", "[0,5 0,5]"], "\t").vectors["x"][1].tolist() == [0.8, 0.5]
    with pytest.raises(BadNumber, match=r"Row 4"):
        read(["[0.2,0.8]", "[0.4,0.6]", "[0.1,0.1,0.8]"], "\t")


def test_a_code_among_the_scores_is_ignored_on_request(read):
    assert read(["3", "999", "0", "4"], ignore="999").scores["x"].tolist() == [3, 0, 4]
    assert read(["3", "0", "5", "4"], ignore="0").scores["x"].tolist() == [0, 4]  # the class
