"""A row for each model and case."""

import numpy as np
import pytest

from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Selection
from tests.io.tables.scanning import lost, said, scanned


@pytest.fixture
def read(tmp_path):
    def long(lines, **request):
        text = "\n".join(["id,m,y,x", *lines.split()])
        return scanned(tmp_path, text, scores="x", models="m", **request)

    return long


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffled_long_table_with_gaps_equals_the_wide_one(read, seed):
    random = np.random.default_rng(seed)
    truth, wide = random.integers(2, size=30), random.integers(99, size=(3, 30)).astype(float)
    wide[random.random(wide.shape) < 0.3] = np.nan
    lines = [
        f"c{case},m{model},{truth[case]},{wide[model, case]}"
        for model, case in np.ndindex(wide.shape)
        if not np.isnan(wide[model, case]) or case % 2
    ]
    random.shuffle(lines)
    rows = read(" ".join(lines), on="id")
    ids = rows.dataset.column("id").texts()
    cases = [int(text[1:]) for text in ids]
    assert sorted(cases) == np.flatnonzero(~np.isnan(wide).all(axis=0)).tolist()
    assert rows.dataset.truth.tolist() == truth[cases].tolist()
    np.testing.assert_equal(rows.scores, {f"m{model}": wide[model, cases] for model in range(3)})
    assert [lines[n - 1].split(",")[0] for n in Selection(rows.dataset).numbers] == ids
    assert rows.source.rows_used == np.count_nonzero(~np.isnan(wide))
    assert rows.source.rows_used + rows.source.rows_skipped == len(lines)


def test_rows_are_paired_by_order_when_the_truths_agree(read):
    rows = read(",b,1,5 ,a,1,6 ,b,0,1 ,a,0, ,a,1,8 ,b,1,7")
    assert list(rows.scores) == ["b", "a"]
    np.testing.assert_equal(rows.scores, {"b": [5, 1, 7], "a": [6, np.nan, 8]})
    assert (rows.columns, lost(rows)) == ({"a": "x", "b": "x"}, {("missing", "a", "0"): 1})
    assert "paired in that order" in said(rows)


def test_otherwise_the_models_are_independent(read):
    rows = read(",a,1,5 ,a,0,1 ,b,0,2 ,b,1,6 ,b,1,7")
    assert not (np.isfinite(rows.scores["a"]) & np.isfinite(rows.scores["b"])).any()
    assert (len(rows.dataset), lost(rows)) == (5, {})
    assert "independent" in said(rows)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("7,a,1,5 8,a,0,1 8,b,0,2 7,b,0,6", "Row 5: the truth of case “7”"),
        ("7,a,1,5 8,a,0,1 8,a,0,2", "“8”.*more than once for “a”"),
        (" ".join(f"1,m{n},1,5" for n in range(7)), "Up to 6 models"),
    ],
)
def test_cases_that_do_not_add_up_are_refused(read, lines, words):
    with pytest.raises(InputError, match=words):
        read(lines, on="id")
