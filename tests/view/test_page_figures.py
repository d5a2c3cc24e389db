"""What the pages' figures draw, against scikit-learn or a formula written out."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from scipy.special import expit, logit
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

from metricsgui.model import METRICS, Classifier, Costs, Matrix, Scenario, Scores, Source
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.scenario import Priority
from metricsgui.text import formulas
from metricsgui.view.pages.classes.grid import Scale
from metricsgui.view.pages.compare.strip import x_of
from metricsgui.view.plots.marks import Area, Curve, Dot, Guide
from metricsgui.view.plots.tree import TreeFigure
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.formula import FormulaView
from tests.view.driving import click
from tests.view.text_audit import painted_texts, settle

_random = np.random.default_rng(0)
TRUTH = _random.random(400) < 0.3
RISKS = expit(_random.normal(size=400) + 2 * TRUTH - 1)
SHARE = TRUTH.mean()


@pytest.fixture
def decide(window, store):
    def open_tab(key, **answers):
        window.resize(1400, 900)
        store.open(Scenario.of(Scores(TRUTH, RISKS), **answers))
        store.arrange(page="decide")
        tab = window.page.show_tab(key)
        settle()
        return tab

    return open_tab


def marks(plot, kind):
    return [mark for mark in plot.canvas.marks if isinstance(mark, kind)]


def curve(plot, label):
    (found,) = [each for each in marks(plot, Curve) if each.label == label]
    drawn = np.isfinite(found.y)
    assert drawn.sum() > 10
    return found.x[drawn], found.y[drawn]


def errors(called):
    return (TRUTH & ~called).sum(), (~TRUTH & called).sum()


def cost(truth, called, miss=5):
    missed, alarms = errors(called)
    return (miss * missed + alarms) / len(truth)


def test_the_trees_leaves_are_all_named_or_all_abbreviated(window):
    window.store.set_language("es")
    window.store.arrange(slots=("tree", "roc"))
    tree, named = window.findChild(TreeFigure), set()
    for width in range(1000, 2000, 50):
        window.resize(width, 900)
        settle()
        named.add(sum(words.startswith(("falsos ", "verdaderos ")) for words, _ in texts_of(tree)))
    assert named == {0, 4}


def texts_of(widget):
    """Each with the middle of its letters, in the widget's coordinates."""
    origin = QPointF(widget.mapTo(widget.window(), widget.rect().topLeft()))
    return [
        (text.words, text.ink.center() - origin)
        for text in painted_texts(widget.window())
        if text.widget is widget
    ]


@pytest.mark.parametrize(
    ("rule", "merit", "best"),
    [
        ("f1", sk.f1_score, max),
        ("mcc", sk.matthews_corrcoef, max),
        ("youden", lambda y, called: sk.balanced_accuracy_score(y, called, adjusted=True), max),
        ("cost", cost, min),
    ],
)
def test_a_rules_curve_and_its_best_point(decide, rule, merit, best):
    tab = decide("threshold", costs=Costs(5, 1))
    tab.choose(rule)
    settle()
    x, y = curve(tab.plot, "")
    # Where the curve steps, it has two values at one score.
    values = {cut: [v for at, v in zip(x, y, strict=True) if at == cut] for cut in x[5:-5:17]}
    for cut, drawn in values.items():
        assert pytest.approx(merit(TRUTH, cut <= RISKS)) in drawn
    dot = marks(tab.plot, Dot)[0]
    peak = best(merit(TRUTH, cut <= RISKS) for cut in np.sort(RISKS[TRUTH]))
    assert dot.y == pytest.approx(peak) == merit(TRUTH, dot.x <= RISKS)
    assert f"{peak:.3f}" in tab.plot.accessibleDescription()


def test_the_trade_off_under_a_floor(decide):
    tab = decide("threshold")
    tab.choose("sensitivity")
    for label, side in (("Sensitivity", True), ("Specificity", False)):
        x, y = curve(tab.plot, label)
        for cut in x[5:-5:41]:
            assert pytest.approx(sk.recall_score(TRUTH, cut <= RISKS, pos_label=side)) in list(
                y[x == cut]
            )
    assert [guide.y for guide in marks(tab.plot, Guide) if guide.y] == [0.95]


@pytest.mark.parametrize(
    ("costs", "level"), [(None, SHARE), (Costs(2, 1), 2 * SHARE), (Costs(9, 1), 1 - SHARE)]
)
def test_the_cost_of_having_no_test(decide, costs, level):
    plot = decide("benefit", costs=costs).cost_plot
    assert [guide.y for guide in marks(plot, Guide) if guide.y] == [pytest.approx(level)]


@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_the_decision_curve(decide, prevalence):
    plot, share = decide("benefit", prevalence=prevalence).curve, prevalence or SHARE

    def benefit(called, risk):
        return share * called[TRUTH].mean() - (1 - share) * called[~TRUTH].mean() * risk / (
            1 - risk
        )

    risks, drawn = curve(plot, "treat all")
    assert drawn == pytest.approx(share - (1 - share) * risks / (1 - risks))
    risks, drawn = curve(plot, "this threshold")
    assert drawn == pytest.approx(benefit(RISKS >= 0.5, risks))
    risks, drawn = curve(plot, "by each probability")
    assert drawn == pytest.approx([benefit(risk <= RISKS, risk) for risk in risks])
    assert not curve(plot, "treat none")[1].any()
    if prevalence is None:  # else it is under the foot of the plot
        (dot,) = marks(plot, Dot)
        assert dot[:2] == pytest.approx((0.5, benefit(RISKS >= 0.5, 0.5)))


def test_the_decision_curve_has_every_test_as_far_as_one_is_of_use(window, store):
    risks = expit(2 * logit(RISKS) - 4)
    tests = Classifier(Scores(TRUTH, risks), "model"), Classifier(Matrix(20, 20, 3, 97), "strip")
    window.resize(1400, 900)
    store.open(Scenario(tests, prevalence=0.02))
    store.arrange(page="decide")
    plot = window.page.show_tab("benefit").curve
    settle()
    x, y = curve(plot, "strip")
    assert y == pytest.approx(0.02 * 0.5 - 0.98 * 0.03 * x / (1 - x))
    x, y = curve(plot, "model")
    called = risks >= x[:, None]
    se, fpr = called[:, TRUTH].mean(axis=1), called[:, ~TRUTH].mean(axis=1)
    assert y == pytest.approx(0.02 * se - 0.98 * fpr * x / (1 - x))
    assert 0.04 < plot.axes()[0].high <= 0.5


def test_the_calibration_dots_their_bars_and_the_smooth_curve(decide):
    plot = decide("calibration").plot
    observed, stated = calibration_curve(TRUTH, RISKS, n_bins=10, strategy="quantile")
    dots = marks(plot, Dot)
    assert [dot.x for dot in dots] == pytest.approx(stated)
    assert [dot.y for dot in dots] == pytest.approx(observed)
    smooth, bars = (each for each in marks(plot, Curve) if not each.label)
    x, y = (values[np.isfinite(bars.y)] for values in bars[:2])
    wilson = [binomtest(round(40 * each), 40).proportion_ci(method="wilson") for each in observed]
    assert (x, y) == (pytest.approx(stated.repeat(2)), pytest.approx(np.ravel(wilson), abs=1e-6))
    x, y = smooth[:2]
    fit = LogisticRegression(C=1e12).fit(logit(RISKS)[:, None], TRUTH)  # the true shape here
    (band,), line = marks(plot, Area), fit.predict_proba(logit(x)[:, None])[:, 1]
    assert ((band.low <= y) & (y <= band.high)).all() and np.abs(y - line).mean() < 0.04
    assert ((band.low <= line) & (line <= band.high)).mean() > 0.9
    assert plot.accessibleDescription().count("→") == 1 + len(dots)


def test_the_squares_after_a_result_follow_bayes(window, store):
    store.open(Scenario.of(Matrix(80, 20, 30, 70), prevalence=0.25))
    store.arrange(page="decide")
    figure, colours = window.page.show_tab("post_test").titled.figure, theme.current()
    settle()
    image = figure.grab().toImage().convertToFormat(figure.grab().toImage().Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    for third, fill, wash, share in zip(
        np.array_split(pixels, 3, axis=1),
        (colours.muted, colours.fills["tp"], colours.fills["fn"]),
        (colours.grid, colours.washes["fp"], colours.washes["tn"]),
        (0.25, 0.2 / (0.2 + 0.75 * 0.3), 0.05 / (0.05 + 0.75 * 0.7)),
        strict=True,
    ):
        solid, pale = ((third == QColor(each).rgb()).sum() for each in (fill, wash))
        assert solid / (solid + pale) == pytest.approx(share, abs=0.02)
    assert [w for w, _at in texts_of(figure) if "%" in w] == ["25\xa0%", "47.1\xa0%", "8.7\xa0%"]
    assert "After a positive: 47.1\xa0%" in figure.accessibleDescription()


def test_the_winner_map_changes_colour_where_the_formulas_cross(window, store):
    rates = (0.95, 0.8), (0.7, 0.96)
    tests = Classifier(Matrix(95, 5, 20, 80), "keen"), Classifier(Matrix(70, 30, 4, 96), "strict")
    window.resize(1400, 900)
    store.open(Scenario(tests, source=Source(illustrative=True)))
    store.arrange(page="compare")
    settle()
    figure = window.page.map
    by_formula = {
        "sensitivity": lambda se, sp, p: se,
        "specificity": lambda se, sp, p: sp,
        "accuracy": lambda se, sp, p: p * se + (1 - p) * sp,
        "ppv": lambda se, sp, p: p * se / (p * se + (1 - p) * (1 - sp)),
        "npv": lambda se, sp, p: (1 - p) * sp / ((1 - p) * sp + p * (1 - se)),
        "f1": lambda se, sp, p: 2 * p * se / (p * se + p + (1 - p) * (1 - sp)),
    }
    image, area = figure.grab().toImage(), figure.strips_box(figure.picture_box())
    order = [criterion.metric for criterion in figure.comparison.criteria]
    hues = np.array([QColor(each).hue() for each in theme.current().series[:2]])
    for metric_id, formula in by_formula.items():
        y = area.top() + area.height() * order.index(metric_id) / len(order) + 2
        for share in (0.001, 0.02, 0.2, 0.36, 0.42, 0.7, 0.99):
            hue = image.pixelColor(round(x_of(area, share)), round(y)).hue()
            winner = np.argmax([formula(*each, share) for each in rates])
            assert np.abs(hues - hue).argmin() == winner, (metric_id, share)
    # The axis's own labels say where those prevalences are.
    written, text_at = {}, painting.text_at

    def note(painter, x, y, words, face, colour):
        written[words] = x + painting.width(words, face) / 2
        text_at(painter, x, y, words, face, colour)

    with mock.patch.object(painting, "text_at", note), QPainter(image) as painter:
        figure.draw_backdrop(painter, figure.picture_box())
    for words, share in (("1\xa0%", 0.01), ("10\xa0%", 0.1), ("90\xa0%", 0.9)):
        assert written[words] == pytest.approx(x_of(area, share), abs=2)
    assert "39\xa0%" in written  # the accuracies meet at 0.16 / (0.16 + 0.25)
    assert "keen" in figure.accessibleDescription()


@pytest.mark.parametrize(
    ("scale", "normalize"),
    [(Scale.COUNTS, None), (Scale.BY_ROW, "true"), (Scale.BY_COLUMN, "pred")],
)
def test_the_heat_map_has_the_truth_in_its_rows(window, store, scale, normalize):
    random = np.random.default_rng(1)
    truth = random.choice(3, 300, p=[0.6, 0.3, 0.1])
    called = np.where(random.random(300) < 0.6, truth, random.choice(3, 300, p=[0.1, 0.2, 0.7]))
    store.open(scenario_of(Multiclass(("a", "b", "c"), sk.confusion_matrix(truth, called))))
    store.arrange(page="classes")
    click(window.page.scale.buttons[scale])
    view, wanted = window.page.map, sk.confusion_matrix(truth, called, normalize=normalize)
    texts, image = texts_of(view.viewport()), view.viewport().grab().toImage()
    written, lightness = np.zeros((3, 3)), np.zeros((3, 3))
    for place in np.ndindex(3, 3):
        cell = QRectF(view.visualRect(view.model().index(*place)))
        (words,) = [words for words, at in texts if cell.contains(at)]
        written[place] = float(words.strip("\xa0%")) / (100 if normalize else 1)
        lightness[place] = image.pixelColor((cell.topLeft() + QPointF(4, 4)).toPoint()).lightness()
    assert written == pytest.approx(wanted, abs=0.0051)
    mistakes = ~np.eye(3, dtype=bool)
    assert (np.diff(lightness[mistakes][wanted[mistakes].argsort()]) <= 0).all()
    assert "“a”" in view.accessibleDescription()


@pytest.mark.parametrize(
    ("answers", "noes", "metric"),
    [
        ({"costs": Costs(5, 1)}, 0, "Expected cost"),
        ({"priority": Priority.CATCH_ALL}, 1, "Sensitivity"),
        ({"priority": Priority.TRUST_POSITIVES}, 2, "Precision"),
        ({"priority": Priority.SPARE_NEGATIVES}, 3, "Specificity"),
        ({"prevalence_known": False}, 4, "Balanced accuracy"),
        ({"prevalence": 0.15}, 5, "F1"),
        ({"prevalence": 0.85}, 6, "F1"),
        ({"prevalence": 0.5}, 7, "nMarkedness"),
    ],
)
def test_the_path_lights_the_answer_that_the_questions_lead_to(
    window, store, answers, noes, metric
):
    store.edit(replace(store.scenario, **answers))
    store.arrange(page="path")
    settle()
    figure = window.page.figure
    image, accent, step = (
        figure.grab().toImage(),
        QColor(theme.current().accent),
        figure.height() / 9,
    )
    lit = [
        sum(image.pixelColor(x, int((row + 0.5) * step)) == accent for x in range(image.width()))
        for row in range(9)
    ]
    noes += 1  # to the question about risks
    assert np.argmax(lit) == noes
    assert any(metric in words for words, at in texts_of(figure) if at.y() // step == noes)
    assert figure.accessibleDescription().count("? No.") == noes


def drawn_formula(qtbot, row):
    view = FormulaView(lines=3)
    qtbot.addWidget(view)
    view.set_steps([row])
    view.resize(1200, 120)
    view.show()
    return [(words.strip(), at.y()) for words, at in texts_of(view)]


def test_sensitivity_is_drawn_as_tp_over_tp_plus_fn(qtbot):
    highest_first = sorted(
        drawn_formula(qtbot, formulas.in_symbols("sensitivity")), key=lambda t: t[1]
    )
    (top, top_y), *below = highest_first
    assert top == "TP" and sorted(words for words, _y in below) == ["+", "FN", "TP"]
    assert min(y for _words, y in below) > top_y + 8


def check_fractions(row, drawn):
    """Takes the row's words from those drawn, in order, and returns their heights."""
    heights = []
    for piece in row:
        if isinstance(piece, formulas.Fraction):
            top, bottom = check_fractions(piece.top, drawn), check_fractions(piece.bottom, drawn)
            assert max(top) < min(bottom)
            heights += top + bottom
        elif isinstance(piece, formulas.Root):
            heights += check_fractions(piece.inside, drawn)
        elif piece.text.strip():
            words, y = next(drawn)
            assert words == piece.text.strip()
            heights.append(y)
    return heights


def test_every_numerator_is_above_its_denominator(qtbot):
    for row in filter(None, map(formulas.in_symbols, METRICS)):
        assert check_fractions(row, iter(drawn_formula(qtbot, row)))
