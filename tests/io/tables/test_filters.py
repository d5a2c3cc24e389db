"""`--where`, on any column."""

import pytest

from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.model import InputError
from tests.io.tables.scanning import scanned

TABLE = """y;x;site;age;day;dose (a=b);stage;fold
1;0;Córdoba;9;2023-12-31;0,5;mild;1.0
0;1;cordoba ;10;2024-01-05T12:30:00;1,5;severe;2.0
1;2;o'neil');65;2024/01/06;0,50;moderate;1.0
0;3;;>90;;;;
1;4;Lugo;;2024-02-01 08:00;2;mild;2.0
"""


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        (["site=CORDOBA"], [0, 1]),
        (["Site != lugo"], [0, 1, 2, 3]),
        (["site=o'neil')"], [2]),
        (["site=='Lugo'"], [4]),
        (["site="], [3]),
        (["age>9"], [1, 2, 3]),
        (["age>=10", "age<=65"], [1, 2]),
        (["age=10.0"], [1]),
        (["day<=2024-01-05"], [0, 1]),
        (["day>2024-01-05 12:00"], [1, 2, 4]),
        (["day=2024-01"], [1, 2]),
        (["day>=2024"], [1, 2, 4]),
        (["dose (a=b)=0.5"], [0, 2]),
        (["dose (a=b)>0,5"], [1, 4]),
        (["stage>=moderate"], [1, 2]),
        (["fold=1"], [0, 2]),
        (["x<2"], [0, 1]),
        (["y=1"], [0, 2, 4]),
    ],
)
def test_a_filter_keeps_its_rows(tmp_path, where, kept):
    rows = scanned(tmp_path, TABLE, scores="x", where=where)
    assert rows.scores["x"].tolist() == kept
    assert sorted(set(range(5)) - set(rows.dataset.left_out)) == kept
    assert (rows.source.rows_filtered, rows.source.rows_skipped) == (5 - len(kept), 0)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (["site=Vigo"], "“Vigo”.*“Lugo”"),
        (["site!=Vigo"], "“Vigo”.*“Lugo”"),
        (["site=x' OR 1=1 --"], "No row has"),
        (["town=Lugo"], "no column “town”"),
        (["site"], "no condition"),
        (["age<5"], "from 9 to >90"),
        (["age>95"], "Row 5: “>90”"),
        (["age>1,000"], "thousands"),
        (["site>Lugo"], "no order"),
        (["site>3"], "Row 2"),
        (["age>2024-01-01"], "Row 2: “9”.*date"),
        (["site=Lugo", "fold=1"], "No row meets"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_refused(tmp_path, where, words):
    with pytest.raises(InputError, match=words):
        scanned(tmp_path, TABLE, scores="x", where=where)


def test_unwanted_rows_bring_no_class_no_error_and_no_loss(tmp_path):
    text = "y,x,split\n" + "odd,oops,train\n" * SAMPLE_ROWS + "1,2,test\n0,,test\n,,\n0,1,test\n"
    rows = scanned(tmp_path, text, scores="x", where="split=test")
    assert rows.classes == ("0", "1")
    source = rows.source
    assert (source.rows_used, source.rows_skipped, source.rows_filtered) == (2, 1, SAMPLE_ROWS)
    assert rows.dataset.column("x").texts() == ["2", "1"]
