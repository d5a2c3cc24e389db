"""Columns from a second file."""

import json
import random

import pytest

from metricsgui.cli import main
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched

SCORES = "id,score\nc,0.3\na,0.9\n\nx,0.5\nb,0.2\n"


@pytest.fixture
def join(opened, tmp_path):
    def joined(first, second, on="id"):
        (tmp_path / "b.csv").write_text(second)
        return opened(first, join=tmp_path / "b.csv", on=on)

    return joined


def test_rows_keep_their_order_and_the_unmatched_are_counted(join, rows_of, said):
    table = join(SCORES, "label;ID\n1;a \n0;b\n1;c\n0;y\n0;z\n1;\n0;\n")
    assert table.names == ["id", "score", "label"]
    assert rows_of(table) == table.sample
    assert [row[::2] for row in table.sample] == [["c", "1"], ["a", "1"], ["x", ""], ["b", "0"]]
    assert "Unmatched: 1 in “table”, and 2 in “b.csv”" in said(table)
    assert table.row_number(2, unwatched) == 5
    assert table.origin.read("label", unwatched).values == ("", "0", "1")


def test_large_tables_of_different_formats(join, rows_of):
    ids = random.Random(1).sample(range(5000), 5000)
    first = "".join(json.dumps({"id": float(i), "score": i / 7}) + "\n" for i in ids)
    table = join(
        first, "id,label,note\n" + "".join(f"{i},{i % 3},x\n" for i in range(4999)) + "4999,1\n"
    )
    assert [row[2] for row in rows_of(table)] == [str(i % 3) for i in ids]
    assert table.doubles == {0, 1}


def test_a_shuffled_table_gives_each_row_its_own_partner(join, rows_of, said):
    """Over several of DuckDB's batches, with identifiers that repeat, lack a match or are blank."""
    chance = random.Random(2)
    ids = [chance.choice([f"p{chance.randrange(150_000)}"] * 9 + [""]) for _ in range(140_000)]
    labels = {f"p{n}": str(n % 7) for n in chance.sample(range(160_000), 130_000)}
    table = join(
        "id,score\n" + "".join(f"{each},0.5\n" for each in ids),
        "label,id\n8,\n9,NA\n" + "".join(f"{label},{each}\n" for each, label in labels.items()),
    )
    assert rows_of(table) == [[each, "0.5", labels.get(each, "")] for each in ids]
    alone = sum(each not in labels for each in ids if each), len(labels.keys() - set(ids))
    assert "Unmatched: {:,} in “table”, and {:,} in".format(*alone) in said(table)
    assert table.repeating_key == 0


def test_a_second_file_that_is_saved_again_is_not_read_by_the_old_order(join, rows_of, tmp_path):
    rows = [f"{n},{n % 2}\n" for n in range(3000)]
    table = join("id,score\n1,0.5\n", "".join(["id,label\n", *rows]))
    (tmp_path / "b.csv").write_text("".join(["id,label\n", *rows[1:]]))
    with pytest.raises(InputError, match="changed while it was being read"):
        rows_of(table)


def test_a_name_in_both_tables_says_where_it_is_from(join):
    assert join(SCORES, "id,score\na,0.1\n").names == ["id", "score", "score (b.csv)"]


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("id,label\na,1\nb,0\nb,1\n", "“b” is in “id” more than once in “b.csv”"),
        ("id,label\nq,1\n", "share no value"),
        ("case,label\na,1\n", "“b.csv” has no column “id”"),
    ],
)
def test_refusals(join, second, words):
    with pytest.raises(InputError, match=words):
        join(SCORES, second)


def test_the_key_is_asked_for(join):
    with pytest.raises(Question, match="--on") as asked:
        join(SCORES, "id,label\na,1\n", on=None)
    assert [reply.changes for reply in asked.value.replies] == [{"on": "id"}]


def test_the_report_never_overwrites_the_second_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(SCORES)
    (tmp_path / "b.csv").write_text("id,label\na,1\nb,0\n")
    options = ["--join", "b.csv", "--on", "id", "--output", "b.csv", "--lang", "en"]
    assert main(["report", "a.csv", *options]) == 2
    assert "file being read" in capsys.readouterr().err


def test_long_identifiers_that_differ_are_not_taken_for_repeats(tmp_path):
    """DuckDB's own hash gives many of these the same number."""
    ids = [f"{site:08}{case:08}" for site in range(60) for case in range(60)]
    first, second = tmp_path / "a.csv", tmp_path / "b.csv"
    rows = [f"{each},{n / 4000},test\n" for n, each in enumerate(ids)]
    first.write_text("".join(["id,score,split\n", *rows, f"{ids[0]},0.5,train\n"]))
    second.write_text("id,label\n" + "".join(f"{each},{n % 2}\n" for n, each in enumerate(ids)))
    request = Request("label", "score", join=second, on="id", where="split=test")
    assert load_scenario(first, request).source.rows_used == len(ids)
