"""What is on screen, as plain data that documents and lessons can hold."""

from dataclasses import dataclass

from metricsgui.model.metrics import METRICS

PAGES = ("explore", "classes", "compare", "groups", "decide", "lab", "lessons", "metrics", "path")
PLOTS = (
    "scores",
    "by_prevalence",
    "roc",
    "precision_recall",
    "gains",
    "lift",
    "by_threshold",
    "predictive_values",
    "people",
    "tree",
    "square",
    "quadrants",
    "nomogram",
    "studies",
)
DRAWABLE = tuple(
    m.id for m in METRICS.values() if m.low >= -1 and m.high == 1 and (m.formula or m.of_ranking)
)
LAB_VIEWS = ("families", "heat_map", "scatter", "one_cell", "exchange")
GROUP_VIEWS = ("forest", "roc", "precision_recall", "causes", "table", "weak_spots")
DECIDE_TABS = ("beliefs", "threshold", "cut_offs", "benefit", "calibration", "post_test")
CUT_OFF_VIEWS = ("table", "budget", "grey_zone", "bands")
CUT_OFF_COLUMNS = ("rates", "counts", "ratios", "summaries", "all")
POST_TEST_VIEWS = ("people", "nomogram", "words")
COMPARE_VIEWS = ("map", "table", "pair", "roc", "precision_recall", "verdict")
CLASS_SCALES = ("counts", "by_row", "by_column")
CLASS_PARTS = ("classes", "averages", "metrics", "why", "confusions")
# The false positive rate at which a ROC plot ends, or its log axis.
ROC_AXES = ("1", "0.1", "0.01", "0.001", "log")


@dataclass(frozen=True)
class Layout:
    page: str = "explore"
    slots: tuple[str, ...] = PLOTS[:4]  # the Explore page's plots: one to four
    enlarged: int | None = None  # the slot that fills the centre
    drawn: tuple[str, ...] | None = None  # the metrics on the plots; None follows the advice
    own_scale: bool = False  # the scores plot gives both classes the same area
    linear_prevalence: bool = False  # otherwise that axis is in log-odds, as its slider is
    intervals: bool = False
    metric: str = "sensitivity"  # the one that the list of all metrics explains
    lab: str = "families"
    lab_metrics: tuple[str, ...] = ()  # empty for the lab view's own choice
    lab_cell: str = "tn"  # the one that "One cell" multiplies
    lab_factor: float = 10
    lab_floor: float = 0.5  # the random tests' lowest sensitivity and specificity
    lab_zoomed: bool = True  # on rare positives, in their family
    lab_useful_only: bool = False
    class_scale: str = "counts"
    class_part: str | None = None  # the results' tab; None suits it to the number of models
    crowd: int | None = None  # the people in the icon array; None suits it to the prevalence
    crowd_by_result: bool = False
    decide: str | None = None  # the Decide page's tab; None suits it to the evidence
    find_by: str | None = None  # the rule of its Best threshold tab; None follows the advice
    find_floor: float | None = None  # for a rule there other than the advised one
    cut_offs: str | None = None  # the view of its Cut-offs tab; None suits it to the answers
    cut_off_columns: str = "rates"
    cut_offs_in_detail: bool = False
    post_test: str = "people"  # the view of "After a result"
    roc_axis: str | None = None  # None suits it to the partial area
    group_view: str = "forest"
    group_metric: str | None = None  # None follows the advice
    compare: str = "map"
    compare_by: str | None = None  # the metric of its verdict; None follows the advice
    rival: int | None = None  # the test that Compare sets against the active one; None: the first
    second_test: int | str | None = None  # in "After a result": a test, or "again" for the same
    second_after_positive: bool = True
