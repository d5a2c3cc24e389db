"""A step of each slider on the Compare page and in each lab view, against the Explore page's."""

from common import line, race
from drag import STEPS, dragging, open_window, paint, scores_scenario, settle

from metricsgui.model.roster import TWO_TESTS

VIEWS = (
    ("families", ("accuracy",)),
    ("families", ("f1",)),
    ("heat_map", ("prevalence_threshold",)),
    ("heat_map", ("pr_auc",)),
    ("heat_map", ("n_mcc", "n_markedness")),
    ("scatter", ()),
    ("one_cell", ()),
)


def against_explore(window, label, **layout):
    """The two pages take turns, so that a busy moment slows them alike."""
    for name in ("prevalence", "threshold"):
        steps, times = dragging(getattr(window, name).slider), []
        for _ in range(5):
            for shown in (layout, {"page": "explore"}):
                window.store.arrange(**shown)
                settle(window)
                paint()
                times.append(race(steps, rounds=1)[0] / STEPS)
        line(f"{label}: {name}", min(times[::2]), min(times[1::2]), "Explore")


def main():
    window = open_window()
    for view, metric_ids in VIEWS:
        label = " ".join([view, *metric_ids])
        against_explore(window, label, page="lab", lab=view, lab_metrics=metric_ids)
    window.store.open(TWO_TESTS)
    against_explore(window, "Compare, two typed tests", page="compare")
    for rows in (1000, 10_000_000):
        window.store.open(scores_scenario(rows, models=3))
        against_explore(window, f"Compare, 3 models, {rows:,} rows", page="compare")
    window.store.jobs.stop()


if __name__ == "__main__":
    main()
