"""SQL that reads text as a number: nan when it is missing, and infinite when it is no number."""

from metricsgui.io.tables.opening.database import quoted
from metricsgui.io.tables.reading.numeric.style import Style
from metricsgui.io.tables.spelling import cells, vocabulary

_ABSENT = ", ".join(map(quoted, sorted(vocabulary.MISSING | vocabulary.MAYBE_MISSING)))


def typed_sql(column: int) -> str:
    return f"coalesce(c{column}, 'nan'::DOUBLE)"


def quick_sql(column: int, mark: str, narrow: bool) -> str:
    """Only plain numbers, with that decimal mark or with none. The rest need a second look."""
    name = f"c{column}"
    absent = f"lower({name}) IN ({_ABSENT})" if narrow else "false"  # it takes working memory
    return f"coalesce({_plain(name, mark)}, {_otherwise(name, absent)})"


def thorough_sql(column: int, style: Style) -> str:
    """Numbers as people write them. Of `<20`, the 20."""
    name = f"c{column}"
    unsigned = rf"regexp_replace({trimmed_sql(column)}, '^{cells.LIMIT_SIGN}[\s\pZ]*', '')"
    share = rf"regexp_replace({unsigned}, '\pZ*%$', 'e-2')" if style.percent else unsigned
    digits = rf"regexp_replace({share}, '\pZ(\d{{3}})', '\1', 'g')"
    decimal = f"replace({digits}, ',', '.')"
    cases = ""
    for mark in style.thousands + style.doubtful:
        ungrouped = f"replace(replace({digits}, '{mark}', ''), ',', '.')"
        meant = ungrouped if mark in style.thousands else "NULL"
        cases += f"WHEN regexp_full_match({digits}, '{cells.grouped(mark)}') THEN {meant} "
    careful = f"if({_is_clean(name)}, try_cast(CASE {cases} ELSE {decimal} END AS DOUBLE), NULL)"
    # COALESCE stops at the first value, so ordinary numbers never meet the expressions above.
    marks = {",": ".", ".": ","} if style.doubtful in ("", ",") else {}
    quick = _plain(name, marks.get(style.thousands or style.doubtful, ""))
    sql = f"coalesce({quick}, {careful}, {unread_sql(column)})"
    bare = f"NOT contains({name}, '%') AND {sql} BETWEEN nextafter(1::DOUBLE, 2) AND 1e308"
    return sql if style.bare else f"if({bare}, 'inf'::DOUBLE, {sql})"


def unread_sql(column: int) -> str:
    """For a cell that gave no value."""
    return _otherwise(f"c{column}", f"lower({trimmed_sql(column)}) IN ({_ABSENT})")


def trimmed_sql(column: int) -> str:
    text = f"replace(c{column}::VARCHAR, '−', '-')"
    return rf"regexp_replace({text}, '^[\s\pZ\x00]+|[\s\pZ\x00]+$', '', 'g')"


def _plain(name: str, mark: str) -> str:
    text = f"replace({name}, ',', '.')" if mark == "," else name
    plain = _is_clean(name) if mark == "." else f"{_is_clean(name)} AND NOT contains({name}, '.')"
    return f"CASE WHEN {plain} THEN try_cast({text} AS DOUBLE) END"


def _is_clean(name: str) -> str:
    """DuckDB would read `0_5` as 5, and `+-1` as −1."""
    return f"NOT contains({name}, '_') AND NOT prefix({name}, '+-')"


def _otherwise(name: str, absent: str) -> str:
    return f"if({name} IS NULL OR {absent}, 'nan', 'inf')::DOUBLE"
