import json
import zipfile
from dataclasses import MISSING, fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metricsgui.io import document
from metricsgui.io.document import evidence, schema
from metricsgui.io.document.snapshot import Snapshot
from metricsgui.io.reports import plain_text
from metricsgui.io.reports.report import Report
from metricsgui.model import Classifier, InputError, Matrix, Scenario, Scores, Source, analyse
from metricsgui.model.classifier import Choosing
from metricsgui.model.combination import Combination
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing.classes import open_class
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.recalibration import Correction
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.layout import Layout
from metricsgui.model.requirement import Requirement
from metricsgui.model.study_plan import StudyPlan
from metricsgui.model.teaching.examples import EXAMPLES
from tests.sharing.samples import RICH_LAYOUT, contents, many_classes, rich, scored, with_rows
from tests.sharing.test_left_out import UNTIDY

MARKERS = many_classes().with_test(
    evidence=replace(many_classes().multiclass, is_marker=True, order=(2, 0, 1))
)
_SCORES = Scores([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.6])
VALIDATED = Scenario.of(_SCORES, recalibrate="prior").with_test(
    view=Subset("sex = F", _SCORES.cases.selection.where(np.array([1, 1, 1, 0], bool))),
    choosing=Choosing(
        Scores([1, 0, 1, 0], [0.8, 0.1, 0.3, 0.5]),
        "train",
        "test",
        Source("train.csv", rows_used=4),
    ),
    correction=Correction("prior", 0.5),
)
PLANNED = Scenario.of(Matrix(4, 1, 2, 9), plan=StudyPlan(0.2, 0.05, 0.9, None, 0.8)).with_test(
    source=Source("other.csv"),
    combination=Combination(("a", "b"), (0.1, 0.0), ("a", "b"), (0.3, None), False),
)
SECOND = Layout(
    lab_cell="fp",
    lab_factor=1 / 3,
    lab_floor=0.7,
    lab_zoomed=False,
    lab_useful_only=True,
    class_scale="by_row",
    class_part="averages",
    cut_off_columns="ratios",
    cut_offs_in_detail=True,
    post_test="nomogram",
    compare="table",
    compare_by="f1",
    rival=2,
    own_scale=True,
    linear_prevalence=True,
    second_test="again",
    second_after_positive=False,
    group_view="causes",
    group_metric="f1",
)
SEARCHED = replace(
    with_rows(), weak_spots=True, search_columns=("centre",), worst_errors=3, by="centre"
)
CUT = rich().stating(max_fpr=0.05, grey_zone=(0.95, 0.8), bands=(0.5, "fair"))
CUT = CUT.with_test(from_logits=True)
REQUIRED = replace(rich(), requirements=(Requirement("f1", ">=", 0.5, "Test", True),))
REPORTED = replace(
    rich(),
    preset="tripod",
    matrix_style="clinical",
    added_sections=("beliefs",),
    dropped_sections=("plots",),
    report_metrics=("f1", "mcc"),
    figure_width=8.5,
    figure_title="Figure 2",
    x_label="Alarms",
    y_label="Found",
)
FORMAT_1, FORMAT_2 = (Path(__file__).with_name(f"format-{n}.mgui") for n in (1, 2))
RECORDS = {
    Scenario: schema.SCENARIO,
    Classifier: schema.CLASSIFIER,
    Threshold: schema.THRESHOLD,
    Matrix: evidence.MATRIX,
    Source: schema.SOURCE,
    Multiclass: evidence.MULTICLASS,
    Layout: schema.LAYOUT,
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("documents") / "a study [1].mgui"


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, place=(), value=None, members=(), sample=FORMAT_1):
    """The sample, with one value of its index replaced, packed again as a zip tool would."""
    found = members_of(sample)
    index = holder = json.loads(found[schema.INDEX])
    for key in place[:-1]:
        holder = holder[key]
    if place:
        holder[place[-1]] = value
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in {**found, schema.INDEX: json.dumps(index), **dict(members)}.items():
            archive.writestr(name, content)
    return path


def places(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places(value[key], (*place, key))


@pytest.mark.parametrize("kind", RECORDS)
def test_every_field_is_saved(kind):
    assert set(RECORDS[kind].fields) == {field.name for field in fields(kind) if field.compare}


def test_the_round_trip_tries_every_field():
    scenario, newer = rich(), with_rows()
    for group in (
        scenario.tests + newer.tests + VALIDATED.tests + PLANNED.tests + CUT.tests,
        [scenario, REPORTED, CUT, REQUIRED, SEARCHED, PLANNED, newer, VALIDATED],
        [scenario.source, UNTIDY],
        [scenario.multiclass, newer.multiclass, MARKERS.multiclass],
        [
            RICH_LAYOUT,
            SECOND,
            Layout(decide="beliefs", cut_offs="bands", roc_axis="log"),
            Layout(find_by="ppv", find_floor=0.9),
        ],
    ):
        for field in fields(group[0]):
            if field.compare and field.default is not MISSING:
                values = [contents(getattr(each, field.name)) for each in group]
                assert any(value != contents(field.default) for value in values), field.name


@pytest.mark.parametrize(
    "scenario",
    [
        rich(),
        CUT,
        REQUIRED,
        rich().swapped,
        REPORTED,
        with_rows(),
        with_rows().swapped,
        scored(),
        many_classes(),
        MARKERS,
        VALIDATED,
        PLANNED,
        *EXAMPLES.values(),
    ],
)
def test_everything_comes_back(path, scenario):
    document.save(path, scenario, RICH_LAYOUT)
    assert contents(document.load(path)) == contents((scenario, RICH_LAYOUT))


def test_the_choices_on_the_pages_come_back(path):
    document.save(path, rich(), SECOND)
    assert document.load(path)[1] == SECOND


def test_format_1_opens_for_ever():
    """Never write this file again. Expect the default of any field that is added later."""
    assert contents(document.load(FORMAT_1)) == contents((rich(), RICH_LAYOUT))


def test_paired_tests_stay_paired_and_others_stay_apart():
    old, new, apart = (test.cases for test in document.load(FORMAT_1)[0].tests[:3])
    assert old.overlaps(new) and not old.overlaps(apart)
    whole, some, _ = (test.cases for test in document.load(FORMAT_2)[0].tests)
    assert whole.overlaps(some) and some.selection.numbers.tolist() == [2, 3, 6, 7]


@pytest.mark.parametrize(("test", "cut", "criterion"), [(0, 0.5, ""), (1, -1, "youden")])
def test_format_1_keeps_a_threshold_that_was_never_moved(path, test, cut, criterion):
    scenario = document.load(rewritten(path, ["scenario", "tests", test, "threshold"], None))[0]
    assert scenario.tests[test].rule == Threshold(cut, Basis.FIRST, criterion)


def test_format_2_opens_for_ever():
    assert contents(document.load(FORMAT_2)) == contents((with_rows(), RICH_LAYOUT))


def test_a_column_that_was_only_looked_at_is_not_written(path):
    document.save(path, replace(with_rows(), kept_columns=()), Layout())
    assert b"north" not in path.read_bytes() and b"centre" not in path.read_bytes()
    with pytest.raises(InputError, match="was not kept"):
        document.load(path)[0].test.rows.column("centre")


def test_only_what_is_in_use_is_written(path):
    table = np.column_stack([np.linspace(0, 1, 400), np.full(400, 12345678.0)])
    scenario = scored()
    scores = type(scenario.test.evidence)(scenario.test.evidence.cases, table[:, 0])
    document.save(path, scenario.with_test(evidence=scores), Layout())
    members = members_of(path)
    assert sorted(len(x) for name, x in members.items() if name != schema.INDEX) == [
        0,
        400,
        3200,
        3200,
    ]
    assert table[0, 1].tobytes() not in path.read_bytes()
    assert path.parent.name.encode() not in path.read_bytes()


def test_a_newer_format_says_so(path):
    with pytest.raises(InputError, match="newer version"):
        document.load(rewritten(path, ["format"], schema.FORMAT + 1))


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        document.load(tmp_path / "gone.mgui")


@pytest.mark.parametrize("name", ["1.f8", schema.INDEX])
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(path, name):
    with pytest.raises(InputError, match="too large"):
        document.load(rewritten(path, members={name: bytes(70_000_000)}))


@pytest.mark.parametrize(
    "index", [b"", b"[]", b"[" * 100_000, b"\xff\xfe\x00", b"9" * 10_000], ids=len
)
def test_a_senseless_index_is_damage(path, index):
    with pytest.raises(InputError, match="damaged"):
        document.load(rewritten(path, members={schema.INDEX: index}))


@pytest.mark.parametrize(
    "template", ["{a.__class__}", "{c[0]}", "{a:>999999999}", "{a!r}", "{z}", "{}", "{0}", "{", ""]
)
def test_a_stored_template_is_not_trusted(path, template):
    with pytest.raises(InputError, match="damaged"):
        document.load(rewritten(path, ["scenario", "source", "notes", 0, "template"], template))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (["tests", 0, "evidence", "values"], "../1.f8"),
        (["tests", 0, "evidence", "values"], "0.u1"),
        (["tests", 0, "threshold"], {"number": "nan"}),
        (["tests", 3, "evidence", "tp"], 1.5),
        (["multiclass", "scores"], {"7": "1.f8"}),
        (["multiclass", "truth"], None),
        (["active"], 4),
        (["prevalence"], 2),
        (["threshold_open"], "no"),
    ],
)
def test_an_impossible_value_is_damage(path, place, value):
    with pytest.raises(InputError, match="damaged"):
        document.load(rewritten(path, ["scenario", *place], value))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("page", "os"),
        ("slots", ["roc"] * 9),
        ("enlarged", 4),
        ("drawn", ["brier"]),
        ("crowd", 10**9),
    ],
)
def test_an_unknown_layout_falls_back_and_keeps_the_data(path, field, value):
    scenario, layout = document.load(rewritten(path, ["layout", field], value))
    assert layout == replace(RICH_LAYOUT, **{field: getattr(Layout, field)})
    assert contents(scenario) == contents(rich())


def test_the_enlarged_plot_is_one_that_exists(path):
    layout = document.load(rewritten(path, ["layout", "slots"], ["roc", "tree"]))[1]
    assert (layout.slots, layout.enlarged) == (("roc", "tree"), None)


_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 5)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=4)
    | st.sampled_from(["0.u1", "1.f8", "2.f8", "inf", "\ud800", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["phrase", "number", "values", "0"]), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=500)
@given(st.data(), _JSON, st.sampled_from([FORMAT_1, FORMAT_2]))
def test_any_index_is_refused_or_works(path, data, value, sample):
    index = json.loads(members_of(sample)[schema.INDEX])
    place = data.draw(st.sampled_from(list(places(index))))
    try:
        scenario, layout = document.load(rewritten(path, place, value, sample=sample))
    except InputError:
        return
    for number in range(len(scenario.tests)):
        assert plain_text.render(Report(analyse(scenario, number))).encode()
    if scenario.multiclass:
        assert analyse(open_class(scenario, 2)).observed.total
    document.save(path, scenario, layout)


@settings(max_examples=400)
@given(st.data(), st.integers(1, 255), st.booleans())
def test_a_changed_or_missing_byte_is_noticed_or_harmless(path, data, flip, cut):
    content = bytearray(FORMAT_1.read_bytes())
    at = data.draw(st.sampled_from(range(len(content))))
    content[at] ^= flip
    path.write_bytes(content[:at] if cut else content)
    try:
        found = document.load(path)
    except InputError as error:
        assert "damaged" in str(error) or "too large" in str(error)
    else:
        assert contents(found) == contents((rich(), RICH_LAYOUT))


def test_a_snapshot_writes_each_array_once_and_drops_those_out_of_use(tmp_path):
    def arrays():
        return {file.name: file.stat().st_ino for file in tmp_path.glob("[0-9]*")}

    snapshot, scenario = Snapshot(tmp_path), scored()
    snapshot.write(scenario, Layout(), Path("a.mgui"))
    first, moved = arrays(), scenario.with_test(rule=Threshold(0.2))
    snapshot.write(moved, RICH_LAYOUT, Path("a.mgui"))
    assert arrays() == first
    assert contents(Snapshot(tmp_path).read()) == contents((moved, RICH_LAYOUT))
    assert snapshot.origin() == Path("a.mgui")

    snapshot.write(rich(), Layout(), None)
    assert not arrays().keys() & first.keys()
    assert contents(Snapshot(tmp_path).read()[0]) == contents(rich())
    assert snapshot.origin() is None
