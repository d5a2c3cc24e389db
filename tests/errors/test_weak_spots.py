"""The search for weak spots, on simulated tables."""

import json
import zipfile

import numpy as np
import pytest
from scipy.stats import fisher_exact, norm
from statsmodels.stats.proportion import proportion_confint

from metricsgui.cli import main
from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.errors.contrast import contrast
from metricsgui.model.errors.weak_spots import search
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import MAX_SEARCH_COLUMNS
from metricsgui.text.studies import weak_spots as words

SCORED = Request("label", ("score",))


def study(weak=lambda _table: False, rows=6000):
    """Where `weak` holds, positives score like negatives. The north has more of them."""
    random = np.random.default_rng(1)
    table = {
        "region": random.choice(["north", "south", "east"], rows),
        "sex": random.choice(["F", "M"], rows),
        "age": random.integers(20, 80, rows),
    }
    truth = random.random(rows) < np.where(table["region"] == "north", 0.6, 0.2)
    logits = random.normal(size=rows) - 1.2 + 2.4 * (truth & ~np.bool_(weak(table)))
    return table | {"label": truth.astype(int), "score": (1 / (1 + np.exp(-logits))).round(5)}


@pytest.fixture
def saved(tmp_path):
    def save(table):
        lines = [table, *zip(*table.values(), strict=True)]
        (tmp_path / "a.csv").write_text("".join(",".join(map(str, x)) + "\n" for x in lines))
        return tmp_path / "a.csv"

    return save


def names(found):
    return [words.name(found, spot.parts) for spot in found.spots]


@pytest.mark.parametrize("cells", [(5, 0, 50, 950), (7, 93, 100, 9900), (40, 20, 300, 700)])
def test_the_tail_is_close_to_fishers_and_no_bolder(cells):
    wrong, right, wrong_elsewhere, right_elsewhere = cells
    inside = np.array([[[right] * 2, [wrong] * 2]], float)
    outside = np.array([[[right_elsewhere] * 2, [wrong_elsewhere] * 2]], float)
    exact = fisher_exact(np.reshape(cells, (2, 2)), alternative="greater").pvalue
    assert exact <= norm.sf(contrast(inside, inside + outside).z) <= 2 * exact


@pytest.mark.parametrize(
    ("weak", "expected"),
    [
        (lambda _: False, []),
        (lambda t: t["region"] == "south", ["region = south"]),
        (lambda t: t["age"] >= 50, ["age ≥ 50"]),
        (lambda t: (t["region"] == "east") & (t["sex"] == "F"), ["region = east and sex = F"]),
    ],
    ids=["prevalence alone", "one label", "a range", "a pair"],
)
@pytest.mark.parametrize("rows", [6000, 20_000], ids=["column by column", "packed"])
def test_it_lists_the_planted_slice_and_no_other(saved, weak, expected, rows):
    assert names(search(load_scenario(saved(study(weak, rows)), SCORED).test)) == expected


def test_its_figures_are_those_of_the_rows_and_its_interval_allows_for_the_search(saved):
    table = study(lambda t: t["sex"] == "F")
    found = search(load_scenario(saved(table), SCORED).test, ["sex"])
    (spot,), positive = found.spots, table["label"] == 1
    here, rest = (table["score"][positive & (table["sex"] == x)] >= 0.5 for x in "FM")
    assert (spot.metric, spot.cases, spot.wrong) == ("sensitivity", len(here), (~here).sum())
    assert (spot.here.value, spot.elsewhere.value) == pytest.approx((here.mean(), rest.mean()))
    assert found.tried == 4
    limits = proportion_confint(here.sum(), len(here), 0.05 / 4, "beta")
    assert spot.here.interval == pytest.approx(limits)


def test_identifiers_and_copies_are_skipped_but_not_a_subtype(saved):
    table = study(lambda t: t["sex"] == "F")
    label, score, rows = table["label"], table["score"], np.arange(6000)
    table |= {
        "subtype": np.where(label, table.pop("sex"), "none"),
        "name": [f"p{row}" for row in rows],
        "serial": rows[::-1],
        "status": np.where(label, "ill", "well"),
        "percent": (100 * score).round(3),
        "flagged": score > 0.9,
        "correct": (score >= 0.5) == label,
        "planet": ["earth"] * len(rows),
    }
    found = search(load_scenario(saved(table), SCORED).test)
    assert names(found) == ["subtype = F"]
    assert {name: why.value for name, why in found.skipped.items()} == {
        **dict.fromkeys(("name", "serial"), "identifier"),
        **dict.fromkeys(("percent", "flagged"), "copies_score"),
        "status": "copies_truth",
        "correct": "copies_result",
        "planet": "constant",
    }


def test_a_count_repeats_a_row_and_a_weight_adds_no_cases(saved):
    table = {
        "site": list("aaaabbbb"),
        "label": [1, 1, 0, 0] * 2,
        "call": [1, 0, 1, 0] * 2,
        "n": [40, 60, 10, 90, 90, 10, 10, 90],
    }

    def spots(table, **role):
        return search(load_scenario(saved(table), Request("label", (), "call", **role)).test).spots

    repeated = {name: np.repeat(column, table["n"]) for name, column in table.items()}
    counts = repeated.pop("n")
    assert spots(table, count="n") == spots(repeated) and len(spots(repeated)) == 1
    assert spots(table, weight="n") == []
    weights = np.where(counts == 60, 2, 1)
    assert spots(repeated | {"w": weights}, weight="w")[0].here.value == pytest.approx(40 / 160)


def test_among_many_classes_a_harder_mix_is_no_weak_spot(saved):
    random, rows = np.random.default_rng(0), 4000
    farm, camera = random.integers(0, 2, rows), random.integers(0, 3, rows)
    truth = random.binomial(2, 0.2 + 0.6 * farm)
    wrong = random.random(rows) < np.array([0.05, 0.1, 0.5])[truth] + 0.2 * (camera == 2)
    classes = np.array(["cat", "dog", "owl"])
    table = {"farm": farm, "camera": camera, "y": classes[truth], "p": classes[(truth + wrong) % 3]}
    found = search(load_scenario(saved(table), Request("y", predicted="p")).test)
    assert names(found) == ["camera = 2"] and found.spots[0].metric == "accuracy"


def test_a_document_repeats_the_search_and_holds_groups_only_while_it_is_on(saved, capsys):
    table = study(lambda t: t["age"] >= 50) | {"name": [f"secret{row}" for row in range(6000)]}
    path, reports = saved(table), []
    scenario = Options(answers={"weak_spots": True}).adjust(load_scenario(path, SCORED))
    kept = path.with_suffix(".mgui")
    document.save(kept, scenario, Layout())
    for source in ((path, "--weak-spots"), (kept,)):
        assert main(["report", *map(str, source), "--format", "json"]) == 0
        reports.append(json.loads(capsys.readouterr().out)["weak_spots"])
    assert reports[0] == reports[1] and reports[0]["slices"][0]["where"] == {"age": "≥ 50"}
    for on in (True, False):
        document.save(kept, scenario.answering(weak_spots=on), Layout())
        with zipfile.ZipFile(kept) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        assert b"secret" not in content and (b"south" in content) == on


def test_too_many_columns_or_none_are_refused(saved):
    bare = {"label": [1, 0, 1, 0], "score": [0.9, 0.2, 0.4, 0.6]}
    with pytest.raises(InputError, match="there are none"):
        search(load_scenario(saved(bare), SCORED).test)
    wide = bare | {f"x{place}": list("abab") for place in range(MAX_SEARCH_COLUMNS + 1)}
    test = load_scenario(saved(wide), SCORED).test
    with pytest.raises(InputError, match="--search-column"):
        search(test)
    with pytest.raises(InputError, match="no other column “score”"):
        search(test, ["score"])
    assert search(test, ["x1"]).spots == []


@pytest.mark.parametrize("as_logits", [False, True])
def test_a_rival_with_a_bare_name_is_known_in_a_sorted_table(saved, as_logits):
    table, random = study(), np.random.default_rng(2)
    logits = np.log(table["score"] / (1 - table["score"])) + random.normal(0, 2, 6000)
    table["new"] = (logits if as_logits else 1 / (1 + np.exp(-logits))).round(5)
    order = np.argsort(table["label"], kind="stable")
    path = saved({name: np.asarray(table[name])[order] for name in table})
    assert search(load_scenario(path, SCORED).test).skipped["new"].value == "prediction"


@pytest.mark.parametrize("rival", ["score_b", "prob_new", "xgboost"])
def test_another_models_scores_are_skipped_but_not_a_telling_feature(saved, tmp_path, rival):
    table, random = study(), np.random.default_rng(2)
    logits = np.log(table["score"] / (1 - table["score"]))
    table[rival] = (1 / (1 + np.exp(-logits - random.normal(0, 2, 6000)))).round(5)
    table["lactate"] = (5 + table["label"] + random.normal(size=6000)).round(2)
    scenario = Options(answers={"weak_spots": True}).adjust(load_scenario(saved(table), SCORED))
    found = search(scenario.test)
    assert {name: why.value for name, why in found.skipped.items()} == {rival: "prediction"}
    assert not found.spots and "lactate" in found.searched
    document.save(tmp_path / "a.mgui", scenario, Layout())
    assert search(document.load(tmp_path / "a.mgui")[0].test).skipped == found.skipped


def test_a_flag_with_imputed_gaps_is_no_rival(saved):
    table, random = study(), np.random.default_rng(2)
    frail = random.random(6000) < 0.1 + 0.3 * table["label"]
    table["frail"] = np.where(random.random(6000) < 0.05, 0.1443, frail)
    table["forest"] = (table.pop("score") ** np.where(frail, 0.2, 1)).round(5)
    found = search(load_scenario(saved(table), Request("label", ("forest",))).test)
    assert not found.skipped and found.spots[0].parts[0].column == "frail"


def test_a_share_that_looks_like_a_rival_is_searched_if_named_alone(saved):
    table, random = study(), np.random.default_rng(2)
    table["usage"] = (0.3 * table["label"] + 0.7 * random.random(6000)).round(3)
    table["forest"] = table.pop("score")
    test = load_scenario(saved(table), Request("label", ("forest",))).test
    assert list(search(test, ["usage"]).searched) == ["usage"]
    for named in ((), ("usage", "age")):  # unticking a column in the window names all the others
        assert search(test, named).skipped["usage"].value == "prediction"


def test_slices_of_false_alarms_do_not_crowd_out_one_of_misses(saved):
    site = np.repeat(np.arange(40), 500)
    place = np.arange(len(site)) % 500
    truth = place < 20
    called = np.where(truth, (site != 39) | (place < 5), (site < 14) & (place < 400))
    table = {"site": [f"s{n}" for n in site], "label": truth * 1, "score": 0.1 + 0.8 * called}
    found = search(load_scenario(saved(table), SCORED).test)
    assert found.more and [spot.metric for spot in found.spots[:-1]] == ["specificity"] * 9
    assert (names(found)[-1], found.spots[-1].wrong) == ("site = s39", 15)
