"""What each section must say of four simulated studies.

Nothing here is computed by the product: it comes from scikit-learn, statsmodels or the formula.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.stats import norm
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from metricsgui.model import Cases, Classifier, Matrix, Scenario, Scores, Source
from metricsgui.model.classifier import Choosing
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing.classes import scenario_of, scenario_of_models
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.evidence.dataset import Column, Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.requirement import Requirement
from metricsgui.model.source import LeftOut, Reason
from metricsgui.model.studies.decisions import cut_offs as cut_offs_of
from metricsgui.model.study_plan import StudyPlan

_random = np.random.default_rng(3)
TRUTH = _random.random(200) < 0.4
OLD, NEW = (1 / (1 + np.exp(gap / 2 - _random.normal(gap * TRUTH))) for gap in (1, 2))
COUNTS = np.array([[50, 7, 3], [4, 20, 6], [1, 2, 9]])
TOP_30 = float(np.sort(NEW)[-30])
MODELS = {"old": COUNTS, "new": COUNTS + 200 * np.eye(3, dtype=int)}
NAMES = {"positive": "ill", "negative": "well"}

_cases = Cases(TRUTH)
SITE = ((OLD < 0.5) & TRUTH) | (np.arange(200) % 5 == 0)  # it has every miss
_sites = {"site": Column(("a", "b"), SITE.astype(np.int32))}
_at_sites = Cases.of(Selection(Dataset(("0", "1"), TRUTH.view(np.int8), columns=_sites)), 1)
STUDIES = {
    "errors": Scenario.of(Scores(_at_sites, OLD), 0.5, weak_spots=True, worst_errors=2, **NAMES),
    "grouped": Scenario.of(Scores(_at_sites, NEW), 0.5, by="site", **NAMES),
    "typed": Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02, show_model=True, **NAMES),
    "required": Scenario.of(
        Matrix(40, 5, 4, 51), requirements=(Requirement("sensitivity", ">=", 0.9),)
    ),
    "planned": Scenario.of(Matrix(40, 5, 4, 51), plan=StudyPlan(0.2, 0.05, 0.9, 0.85), **NAMES),
    "two typed": Scenario(
        (Classifier(Matrix(95, 5, 80, 320), "wide"), Classifier(Matrix(70, 30, 20, 380), "narrow"))
    ),
    "scores": Scenario(
        (
            Classifier(Scores(_cases, OLD), "old", Threshold(0.5)),
            Classifier(Scores(_cases, NEW), "new", Threshold(0.5)),
        ),
        source=Source("study.csv", rows_used=200, rows_skipped=3),
        **NAMES,
    ),
    "cut": Scenario(
        (Classifier(Scores(_cases, NEW), "new", Threshold(TOP_30, Basis.BEST, "flagged", 30)),),
        max_fpr=0.2,
        grey_zone=(0.95, 0.95),
        added_sections=("cut_offs",),
        **NAMES,
    ).with_test(bands=(0.3, 0.7)),
    "untidy": Scenario(
        (Classifier(Scores(_cases, OLD), "old", Threshold(0.5)),),
        source=Source(
            rows_used=200,
            rows_skipped=30,
            rows_filtered=7,
            left_out=(LeftOut(Reason.INVALID, "", "1", 30, 30, 30.0),),
        ),
    ),
    "models": scenario_of_models(
        [
            Classifier(Multiclass(("ant", "bee", "fly"), each), name)
            for name, each in MODELS.items()
        ],
        Source(),
    ),
    "classes": replace(scenario_of(Multiclass(("ant", "bee", "fly"), COUNTS)), source=Source()),
}
_EARLY = Choosing(Scores(TRUTH[:120], NEW[:120]), "early", "late")
_LATE = Scenario(
    (Classifier(Scores(TRUTH[120:], NEW[120:]), rule=Threshold(0.5), choosing=_EARLY),)
)
STUDIES["validated"] = _LATE
STUDIES["recalibrated"] = with_recalibration(_LATE, "logistic")


class Expected(NamedTuple):
    study: str
    json: dict  # by dotted path
    csv: list  # of each line, the fields that matter
    printed: list  # phrases, in order
    figures: tuple = ()


def wilson(hits, total):
    return list(proportion_confint(hits, total, method="wilson"))


def line(value, limits=None, **fields):
    return {"value": value, **dict(zip(("low", "high"), limits or (), strict=False)), **fields}


def data():
    rule = "Positive when score ≥ 0.5"
    yield Expected(
        "scores",
        {
            "rows": {"used": 200, "skipped": 3},
            "positive": "ill",
            "negative": "well",
            "threshold": 0.5,
            "threshold_rule": rule,
            "prevalence": TRUTH.mean(),
        },
        [{"text": "study.csv · old · 200 cases · 3 rows skipped."}, {"text": f"{rule}."}],
        ["200 cases · 3 rows skipped", "class is “ill”", rule, f"{100 * TRUTH.mean():g} %, as"],
    )


def requirements():
    found = {"requirements.0.found.value": 40 / 45, "requirements.0.holds": False}
    yield Expected(
        "required",
        {**found, "requirements_met": False},
        [line(40 / 45, wilson(40, 45), id="requirements.sensitivity")],
        ["Not met: Sensitivity ≥ 0.9 (0.889).", "Every test must meet it"],
    )


def planning():
    limits = wilson(0.9 * 0.2 * 692, 0.2 * 692)
    yield Expected(
        "planned",
        {"plan.cases": 692, "plan.metrics.sensitivity.interval": limits},
        [line(692, id="plan.cases"), line(0.9, limits, id="plan.sensitivity")],
        ["needs 692 participants", "138 of them are expected to be “ill”", "245"],
        ("Margin of error",),
    )


def weak_spots():
    found = OLD[TRUTH & SITE] >= 0.5
    limits = list(proportion_confint(found.sum(), len(found), 0.05 / 4, "beta"))
    yield Expected(
        "errors",
        {"weak_spots.slices.0.name": "site = b", "weak_spots.slices.0.here.interval": limits},
        [line(found.mean(), limits, id="weak_spots.here")],
        ["site = b", f"{(~found).sum()} of {len(found)}", "all 4 comparisons"],
    )


def worst_errors():
    miss, alarm = np.where(TRUTH, OLD, 1).argmin(), np.where(TRUTH, 0, OLD).argmax()
    yield Expected(
        "errors",
        {"worst_errors.0.row": miss + 1, "worst_errors.2.score": OLD[alarm]},
        [line(OLD[miss], row=str(miss + 1))],
        ["“ill” taken for “well”", str(miss + 1), "“well” taken for “ill”", str(alarm + 1)],
    )


def left_out():
    lost = {"reason": "invalid", "test": None, "class": "1", "rows": 30, "cases": 30}
    called = OLD >= 0.5
    worst = (called & TRUTH).sum() / (TRUTH.sum() + 30)
    yield Expected(
        "untidy",
        {"rows.filtered": 7, "rows.left_out.0": lost, "rows.worst_case.0.sensitivity.value": worst},
        [line(30, column="Of class “Positive”"), line(worst, id="worst_case.sensitivity")],
        ["Skipped: 30. Filtered out on request: 7.", "indeterminate result 30 30", f"{worst:.3f}"],
    )


def class_matrix():
    yield Expected(
        "classes",
        {"multiclass.classes": ["ant", "bee", "fly"], "multiclass.matrix.0": [50, 7, 3]},
        [line(7, row="ant", column="bee"), line(4, row="bee", column="ant")],
        ["ant bee fly ant 50 7 3 bee 4 20 6 fly 1 2 9"],
        ("Confusion matrix of all the classes",),
    )


def _labels():
    truth, predicted = np.indices(COUNTS.shape).reshape(2, -1)
    return truth.repeat(COUNTS.ravel()), predicted.repeat(COUNTS.ravel())


def class_advice():
    f1 = sk.f1_score(*_labels(), average="macro")
    best = f"Best summary: Macro F1 = {f1:.3f}"
    yield Expected(
        "classes",
        {"multiclass.advice.metric": "macro_f1", "multiclass.advice.value": f1},
        [{"text": best}],
        [best, "“ant” has 5 times the cases of “fly”"],
    )


def averages():
    precision, recall, f1, _ = sk.precision_recall_fscore_support(*_labels(), average="macro")
    kappa, mcc = sk.cohen_kappa_score(*_labels()), sk.matthews_corrcoef(*_labels())
    found = {"macro_ppv": precision, "macro_sensitivity": recall, "kappa": kappa, "mcc": mcc}
    yield Expected(
        "classes",
        {f"multiclass.metrics.{metric}.value": value for metric, value in found.items()},
        [line(precision, row="Macro", column="Precision"), line(mcc, id="multiclass.mcc")],
        [f"Macro {precision:.3f} {recall:.3f} {f1:.3f}", f"Kappa {kappa:.3f}", f"MCC {mcc:.3f}"],
    )


def class_models():
    old, new = (each.trace() / each.sum() for each in MODELS.values())
    counts = [count for each in MODELS.values() for count in (each.trace(), each.sum())]
    low, high = confint_proportions_2indep(*counts, method="newcomb")
    yield Expected(
        "models",
        {
            "tests.1.multiclass.metrics.accuracy.value": new,
            "comparison.0.differences.accuracy.interval": [low, high],
            "comparison.0.better": "new",
        },
        [line(old - new, (low, high), id="differences.accuracy")],
        ["“new” is better than “old”", f"Accuracy {old:.3f} {new:.3f}"],
    )


def per_class():
    precision, recall, f1, support = (x[2] for x in sk.precision_recall_fscore_support(*_labels()))
    yield Expected(
        "classes",
        {
            "multiclass.per_class.2.class": "fly",
            "multiclass.per_class.2.support": support,
            "multiclass.per_class.2.metrics.ppv.value": precision,
            "multiclass.per_class.2.metrics.sensitivity.value": recall,
        },
        [line(precision, row="fly", column="Precision"), line(recall, row="fly", column="Recall")],
        [f"fly {precision:.3f} {recall:.3f} {f1:.3f} {support}"],
    )


def confusions():
    first = "“ant” taken for “bee”: 7 (11.7 % of its cases)"
    yield Expected(
        "classes",
        {"multiclass.confusions.0": {"truth": "ant", "predicted": "bee", "count": 7}},
        [{"text": first}],
        [first, "“bee” taken for “fly”: 6 (20 %"],
    )


def side_by_side():
    tn, fp, fn, tp = sk.confusion_matrix(TRUTH, NEW >= 0.5).ravel()
    old, new = (sk.roc_auc_score(TRUTH, scores) for scores in (OLD, NEW))
    yield Expected(
        "scores",
        {
            "tests.1.matrix": {"tp": tp, "fn": fn, "fp": fp, "tn": tn},
            "tests.0.metrics.roc_auc.value": old,
            "tests.1.metrics.brier.value": sk.brier_score_loss(TRUTH, NEW),
        },
        [line(fn, row="new", column="FN"), line(new, id="tests.roc_auc", column="new", text="")],
        [f"new {tp} {fn} {fp} {tn}", f"ROC-AUC {old:.3f} (", f") ★ {new:.3f} ("],
    )
    wide = modelled_area(0.95, 0.8)
    yield Expected(
        "two typed",
        {"tests.0.metrics.roc_auc": {"value": wide, "modelled": True}},
        [line(wide, id="tests.roc_auc", column="wide", text="modelled")],
        ["Sensitivity"],  # its modelled areas are printed only on request
    )


def modelled_area(sensitivity, specificity):
    return norm.cdf((norm.ppf(sensitivity) + norm.ppf(specificity)) / np.sqrt(2))


def winners():
    crossover = (0.95 - 0.8) / (0.95 - 0.8 + 0.95 - 0.7)  # where the two accuracies are equal
    said = "Accuracy: “narrow” wins below 27 % and “wide” above 52 %; in between"
    said += " it is too close to tell."
    yield Expected(
        "two typed",
        {
            "winner_map.6.metric": "accuracy",
            "winner_map.6.crossovers": [crossover],
            "winner_map.6.stretches.0.winners": ["narrow"],
            "winner_map.6.stretches.1.doubt": "too_close",
            "winner_map.6.stretches.2.winners": ["wide"],
        },
        [{"text": said}],
        [said],
        ("Winner map",),
    )


def placement_error(wins):
    return np.sqrt(sum(wins.mean(side).var(ddof=1) / len(wins.mean(side)) for side in (0, 1)))


def recovered_limits(correlation):
    """MOVER, on each area's own limits, which the product gives and other tests check."""
    a, b = (sk.roc_auc_score(TRUTH, scores) for scores in (OLD, NEW))
    first, second = (np.array(area_limits(Scores(TRUTH, scores))[:2]) for scores in (OLD, NEW))
    x, y = np.abs(first - a), np.abs(second - b)[::-1]
    return list(a - b + np.array([-1, 1]) * np.sqrt(x**2 + y**2 - 2 * correlation * x * y))


def differences():
    wins = [(scores[TRUTH, None] > scores[~TRUTH]).astype(float) for scores in (OLD, NEW)]
    gap = wins[0] - wins[1]  # DeLong's test, straight from every pair of cases
    error = placement_error(gap)
    area, own = gap.mean(), [placement_error(each) for each in wins]
    correlation = (own[0] ** 2 + own[1] ** 2 - error**2) / (2 * own[0] * own[1])
    limits = recovered_limits(correlation)
    right = [(scores >= 0.5)[TRUTH] for scores in (OLD, NEW)]
    table = sk.confusion_matrix(*right)
    only_old, only_new, p = table[1, 0], table[0, 1], mcnemar(table).pvalue
    who = {"row": "old", "column": "new"}
    yield Expected(
        "scores",
        {
            "comparison.0.difference": area,
            "comparison.0.z": area / error,
            "comparison.0.better": "new",
            "comparison.0.interval": limits,
            "comparison.0.differences.roc_auc.interval": limits,
            "comparison.0.mcnemar.positives.only_a_right": only_old,
            "comparison.0.mcnemar.positives.only_b_right": only_new,
            "comparison.0.mcnemar.positives.p": p,
        },
        [
            line(area, limits, section="DeLong", id="roc_auc_difference", method="mover", **who),
            line(2 * norm.sf(abs(area / error)), section="DeLong", id="p", **who),
            line(only_old, section="McNemar", id="mcnemar.positives.only_a_right", **who),
            line(p, section="McNemar", id="mcnemar.positives.p", method="exact", **who),
        ],
        [
            f"{-area:.3f} higher for “new” than for “old”",
            f"“old” finds {100 * right[0].mean():.3g} %",
        ],
    )
    limits = list(confint_proportions_2indep(95, 100, 70, 100, method="newcomb"))
    yield Expected(
        "two typed",
        {
            "comparison.0.a": "wide",
            "comparison.0.differences.sensitivity.value": 0.25,
            "comparison.0.differences.sensitivity.interval": limits,
            "comparison.0.differences.specificity.value": -0.15,
        },
        [line(0.25, limits, section="Newcombe", row="wide", id="differences.sensitivity")],
        ["“wide” finds 95 % and “narrow” 70 % (a clear gap"],
    )


def matrix():
    measured = {"table": "As measured", "text": ""}
    yield Expected(
        "typed",
        {"matrix": {"tp": 40, "fn": 5, "fp": 4, "tn": 51}},
        [
            line(5, row="ill", column="Tests negative", **measured),
            line(4, row="well", column="Tests positive", **measured),
            line(
                713, row="well", column="Tests positive", table="Per 10,000 cases (prevalence: 2 %)"
            ),
        ],
        [
            "As measured",
            "ill 40 5 45 well 4 51 55",
            "prevalence: 2 %",
            "ill 178 22 200 well 713 9,087",
        ],
    )


_TP, _FN, _FP, _TN = 0.02 * 40 / 45, 0.02 * 5 / 45, 0.98 * 4 / 55, 0.98 * 51 / 55


def advice():
    f1 = 2 * _TP / (2 * _TP + _FN + _FP)
    accuracy = f"Why not Accuracy ({_TP + _TN:.3f})?"
    yield Expected(
        "typed",
        {"advice.metric": "f1", "advice.value": f1, "advice.swapped": False},
        [{"text": "Recommended: F1"}, {"text": f"= {f1:.3f}"}, {"text": accuracy}],
        ["Recommended: F1", f"= {f1:.3f}", "“ill” is rare: 1 in 50", accuracy],
    )


def metrics():
    (low, high), area = wilson(40, 45), modelled_area(40 / 45, 51 / 55)
    yield Expected(
        "typed",
        {
            "metrics.sensitivity.value": 40 / 45,
            "metrics.sensitivity.interval": [low, high],
            "metrics.sensitivity.method": "wilson",
            "metrics.roc_auc": {"value": area, "modelled": True},
        },
        [
            line(40 / 45, [low, high], id="sensitivity", method="wilson", column="", text=""),
            line(area, id="roc_auc", low="", text="modelled"),
        ],
        [f"(recall) 0.889 {low:.3f}–{high:.3f} Wilson", f"ROC-AUC {area:.3f} modelled"],
    )


def plots():
    titles = "Metrics by prevalence", "ROC curve"  # the model was asked for
    yield Expected("typed", {}, [], [], titles)


def post_test():
    positive, negative = _TP / (_TP + _FP), _FN / (_FN + _TN)
    spread = norm.ppf(0.975) * np.sqrt(5 / (40 * 45) + 51 / (4 * 55))  # Mercaldo's, in log-odds
    limits = [1 / (1 + _FP / _TP * np.exp(side * spread)) for side in (1, -1)]
    yield Expected(
        "typed",
        {
            "decision.post_test.before": 0.02,
            "decision.post_test.after_positive.probability": positive,
            "decision.post_test.after_positive.interval": limits,
            "decision.post_test.after_positive.cases": 891,
            "decision.post_test.after_negative.probability": negative,
            "decision.post_test.after_negative.positives": 22,
            "decision.decision_curve.risk.3": 0.1,
            "decision.decision_curve.treat_all.3": 0.02 - 0.98 / 9,
            "decision.decision_curve.at_threshold.3": _TP - _FP / 9,
        },
        [
            line(positive, limits, id="post_test.after_positive", method="mercaldo"),
            line(negative, id="post_test.after_negative"),
        ],
        ["positive result it is 20 %", f"negative result it is {100 * negative:.3f} %"],
    )


def thresholds():
    false_alarms, found, cuts = sk.roc_curve(TRUTH, OLD, drop_intermediate=False)
    best, floor = (found - false_alarms).argmax(), (found >= 0.9).argmax()
    se, sp = found[best], 1 - false_alarms[best]
    yield Expected(
        "scores",
        {
            "decision.best_thresholds.youden.threshold": cuts[best],
            "decision.best_thresholds.youden.sensitivity": se,
            "decision.best_thresholds.youden.specificity": sp,
            "decision.floors.1.at_least": 0.9,
            "decision.floors.1.best.specificity": 1 - false_alarms[floor],
        },
        [
            line(cuts[best], id="best_thresholds.youden.threshold"),
            line(sp, row="Highest Youden's J", column="Spec.", text=""),
        ],
        [f"Youden's J {str(cuts[best])[:5]}", f"{se:.3f} {sp:.3f}"],
    )
    halfway = norm.cdf((norm.ppf(40 / 45) + norm.ppf(51 / 55)) / 2)
    yield Expected(
        "typed",
        {"decision.modelled": True},
        [{"id": "best_thresholds.youden.sensitivity", "text": "modelled"}],
        [f"{halfway:.3f} {halfway:.3f}", "These thresholds are modelled"],
    )


def partial_area():
    area = sk.roc_auc_score(TRUTH, NEW, max_fpr=0.2)
    mean = (0.02 + (2 * area - 1) * 0.18) / 0.2
    yield Expected(
        "cut",
        {"metrics.partial_auc.value": area, "decision.partial_area.mean_sensitivity": mean},
        [line(mean, id="partial_area.mean_sensitivity")],
        ["Up to a false positive rate of 20 %", f"{area:.3f}"],
    )


def budget():
    hits = int(TRUTH[NEW >= TOP_30].sum())
    gain, lift = hits / TRUTH.sum(), hits / 30 / TRUTH.mean()
    yield Expected(
        "cut",
        {"decision.budget.flagged": 30, "decision.budget.lift.value": lift},
        [line(gain, wilson(hits, TRUTH.sum()), id="budget.gain")],
        ["at most 30 flagged", f"The lift is {lift:.3f}"],
        ("Cumulative gains", "Lift"),
    )


def grey_zone():
    out = np.sort(NEW[TRUTH])[int(0.05 * TRUTH.sum())]
    passed = np.sort(NEW[~TRUTH])[-1 - int(0.05 * (~TRUTH).sum())]
    between = (out <= NEW) & (passed >= NEW)
    yield Expected(
        "cut",
        {
            "decision.grey_zone.rule_out_below": out,
            "decision.grey_zone.positives": TRUTH[between].sum(),
        },
        [line(between.mean(), wilson(between.sum() - 2, 200)[:1], id="grey_zone.share")],
        ["The grey zone holds", "Rule out:", "Rule in:"],
        ("Rule out and rule in",),
    )


def bands():
    ratio = (NEW[TRUTH] >= 0.7).mean() / (NEW[~TRUTH] >= 0.7).mean()
    yield Expected(
        "cut",
        {"decision.bands.2.lr.value": ratio, "decision.bands.2.low": 0.7},
        [line(ratio, id="bands.2.lr", method="log")],
        ["0.3 to < 0.7", f"{ratio:.2f}"],
    )


def cut_offs():
    loosest = cut_offs_of(Scores(TRUTH, NEW), 21)[0]
    flagged = int((loosest <= NEW).sum())
    yield Expected(
        "cut",
        {"decision.cut_offs.0.flagged": flagged},
        [line(flagged, id="cut_offs.flagged")],
        ["Flagged", "LR+", str(flagged)],
    )


def beliefs():
    fn, fp = (0.3 * 2000, 0.05 * 8000)  # the narrow test, which has the higher accuracy
    yield Expected(
        "two typed",
        {
            "decision.beliefs.cases": 10_000,
            "decision.beliefs.choices.accuracy.test": 1,
            "decision.beliefs.choices.accuracy.missed": fn,
            "decision.beliefs.choices.balanced_accuracy.test": 0,
            "decision.beliefs.choices.balanced_accuracy.price": 4,
        },
        [line(fp, id="beliefs.accuracy.false_alarms", row="Accuracy", column="False alarms")],
        ["Per 10,000 cases", "Accuracy narrow 600 400 1", "wide 100 1,600 4"],
    )


def groups():
    found, cases = ((NEW >= 0.5) & TRUTH & SITE).sum(), (TRUTH & SITE).sum()
    low, high = wilson(found, cases)
    yield Expected(
        "grouped",
        {"groups.1.matrix.tp": found, "groups.1.metrics.sensitivity.interval": [low, high]},
        [line(found / cases, [low, high], id="groups.sensitivity", row="b")],
        ["Each group, with 95 % intervals", f"{found / cases:.3f}", f"{low:.3f}–{high:.3f}"],
        ("nMarkedness by “site”",),
    )


def validation():
    hits, cases = ((NEW >= 0.5) & TRUTH)[120:].sum(), TRUTH[120:].sum()
    early, late = (NEW >= 0.5)[:120][TRUTH[:120]].mean(), hits / cases
    yield Expected(
        "validated",
        {
            "validation.choosing.metrics.sensitivity.value": early,
            "validation.judged.metrics.sensitivity.interval": wilson(hits, cases),
        },
        [line(late, wilson(hits, cases), id="validation.judged.sensitivity")],
        ["judged on “late” (80 cases)", f"{early:.3f}", f"{late:.3f}"],
    )


def recalibration():
    log_odds = np.log(NEW / (1 - NEW))[:, None]
    model = LogisticRegression(C=1e12, tol=1e-12).fit(log_odds[:120], TRUTH[:120])
    slope, risks = model.coef_[0, 0], model.predict_proba(log_odds[120:])[:, 1]
    before, after = (sk.brier_score_loss(TRUTH[120:], each) for each in (NEW[120:], risks))
    yield Expected(
        "recalibrated",
        {"decision.recalibration.slope": slope, "metrics.brier.value": after},
        [line(slope, id="recalibration.slope"), line(before, id="recalibration.before.brier")],
        [f"slope {slope:.3f}", "fitted on “early”", f"{before:.3f}", f"{after:.3f}"],
        ("Calibration before the correction",),
    )


def calibration():
    lowest = OLD.argsort()[:20]
    stated, observed = OLD[lowest].mean(), TRUTH[lowest].mean()
    low, high = wilson(TRUTH[lowest].sum(), 20)
    first = {"predicted": stated, "observed": observed, "low": low, "high": high, "cases": 20}
    yield Expected(
        "scores",
        {"decision.calibration.bins.0": first},
        [line(observed, [low, high], row=stated, column="Observed share", method="wilson")],
        [f"{stated:.3f} {observed:.3f} {low:.3f}–{high:.3f} 20"],
        ("Calibration", "Decision curve"),
    )


def methods():
    said = "The 95 % confidence intervals come from the cases observed: 45 “ill” and 55 “well”."
    yield Expected(
        "typed", {"methods": said}, [{"text": said}], [said, "Mercaldo's logit (PPV, NPV)"]
    )
