"""SQL that reads a column of numbers, as people write them."""

from metricsgui.io.tables.opening.database import quoted
from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.spelling import cells, vocabulary
from metricsgui.model.evidence.dataset import Progress


def has_percentages(table: OpenTable, column: int) -> bool:
    return any("%" in text for text in table.columns[column])


def number_sql(
    table: OpenTable, column: int, counting: bool, thorough: bool, progress: Progress
) -> str:
    if column in table.doubles:
        return f"coalesce(c{column}, 'nan'::DOUBLE)"
    values, name = table.columns[column], f"c{column}"
    marks = cells.decimal_marks(values) or _marks(table)
    doubt_points = False
    if not (marks or counting):
        if any(map(cells.could_be_thousands, values)):
            marks = _marks_further_down(table, column, progress)
        if not marks and any("." in text for text in values):
            # Semicolons go with decimal commas, and a bare 980 with a 1.250 that is larger.
            hundreds = any(len(text) == 3 and text.isdecimal() for text in values)
            doubt_points = table.separator == ";" or (hundreds and table.separator != ",")
        elif not marks and table.separator == ";":
            marks = {","}
    # 35% and a bare 35 cannot share a column: the kind that comes second is no number.
    signed = has_percentages(table, column)
    percent = signed or not any(map(cells.is_over_one, values))
    sql = _text_to_number(name, marks, counting, thorough, doubt_points, percent)
    bare = f"NOT contains({name}, '%') AND {sql} BETWEEN nextafter(1::DOUBLE, 2) AND 1e308"
    return f"if({bare}, 'inf'::DOUBLE, {sql})" if signed else sql


def _marks_further_down(table: OpenTable, column: int, progress: Progress) -> set[str]:
    """In a sorted file, the first 0.125 or 1.25 may come late."""
    telling = r"\b0[.,]\d|[.,](\d\d?|\d{4,})\b"
    sql = f"SELECT c{column} FROM rows() WHERE regexp_matches(c{column}, '{telling}') LIMIT 99"
    return cells.decimal_marks(map(cells.tidy, table.fetch(sql, progress)[0]))


def _marks(table: OpenTable) -> set[str]:
    numeric = (column for column in table.columns if all(map(cells.is_number, column)))
    return cells.decimal_marks(text for column in numeric for text in column)


def _text_to_number(
    column: str, marks: set[str], counting: bool, thorough: bool, doubt_points: bool, percent: bool
) -> str:
    """SQL that reads text as a number: nan when it is missing, and infinite when it is no number.

    `marks` are the decimal marks that the table is known to use. `1,234` is refused unless they
    settle it, or it is a count, which is whole; with `doubt_points`, so is `1.234`. `35%` is
    refused without `percent`. Unless `thorough`, only plain numbers are read.
    """
    text = rf"regexp_replace(replace({column}, '−', '-'), '^[\s\pZ\x00]+|[\s\pZ\x00]+$', '', 'g')"
    share = rf"regexp_replace({text}, '\pZ*%$', 'e-2')" if percent else text
    digits = rf"regexp_replace({share}, '\pZ(\d{{3}})', '\1', 'g')"
    commas, points = (f"regexp_full_match({digits}, '{cells.grouped(mark)}')" for mark in ",.")
    without_commas = f"replace({digits}, ',', '')"
    without_points = f"replace(replace({digits}, '.', ''), ',', '.')"
    unsettled_count = counting and not marks
    points_group = marks == {","} or unsettled_count
    cases = ""
    if marks != {","}:
        commas_group = marks == {"."} or unsettled_count
        cases += f"WHEN {commas} THEN {without_commas if commas_group else 'NULL'} "
    if points_group or doubt_points:
        cases += f"WHEN {points} THEN {without_points if points_group else 'NULL'} "
    careful = f"CASE {cases} ELSE replace({digits}, ',', '.') END"
    # COALESCE stops at the first value, so ordinary numbers never meet the expressions above.
    quick = f"replace({column}, ',', '.')" if marks == {","} else column
    if points_group or doubt_points:
        quick = f"CASE WHEN NOT contains({column}, '.') THEN {quick} END"
    if not thorough:
        return f"coalesce(try_cast({quick} AS DOUBLE), 'inf'::DOUBLE)"
    absent = ", ".join(map(quoted, sorted(vocabulary.MISSING | vocabulary.MAYBE_MISSING)))
    otherwise = f"if({column} IS NULL OR lower({text}) IN ({absent}), 'nan', 'inf')::DOUBLE"
    return f"coalesce(try_cast({quick} AS DOUBLE), try_cast({careful} AS DOUBLE), {otherwise})"
