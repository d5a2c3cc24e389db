"""How often each interval holds the truth, and each verdict is right, in simulated cohorts.

The lowest of many noisy shares is too low by luck alone. So the settings that look worst are
simulated again, longer and on new cohorts, and the table gives the worst of those.
"""

import argparse
import importlib
import math
import pkgutil
import sys
import time
from collections import defaultdict
from pathlib import Path

import coverage_studies
import numpy as np

PAGE = Path(__file__).parents[1] / "docs" / "intervals.md"
START, END = "<!-- coverage -->", "<!-- /coverage -->"
REPLICATES = 200
SUSPECTS = 2  # settings of each row that are simulated again
LONGER = 5
HEADER = (
    "| Interval or verdict | Worst, % | Median, % | Median width | Worst setting |",
    "|---|---|---|---|---|",
)


def families():
    names = (module.name for module in pkgutil.iter_modules(coverage_studies.__path__))
    modules = {name: importlib.import_module(f"coverage_studies.{name}") for name in names}
    return {name: each.STUDIES for name, each in modules.items() if hasattr(each, "STUDIES")}


def simulate(study, place, replicates, seed):
    """By row: whether it held, and its width, in each cohort of one setting."""
    random, found = np.random.default_rng([seed, place]), defaultdict(list)
    for _ in range(replicates):
        for outcome in study.trial(study.settings[place], random):
            if outcome:
                found[outcome.name].append((outcome.held, outcome.width))
    return {name: np.array(outcomes, float).T for name, outcomes in found.items()}


def rows(study, replicates):
    replicates = max(round(replicates * study.effort), 2)
    first, again = defaultdict(dict), {}
    for place in range(len(study.settings)):
        for name, outcomes in simulate(study, place, replicates, seed=0).items():
            if outcomes.shape[1] >= replicates / 4:  # else too rarely given to judge
                first[name][place] = outcomes
    for name, places in first.items():
        shares = {place: held.mean() for place, (held, _) in places.items()}
        suspects = sorted(shares, key=shares.get)[:SUSPECTS]
        for place in set(suspects) - set(again):
            again[place] = simulate(study, place, LONGER * replicates, seed=1)
        retried = {place: again[place][name][0] for place in suspects}
        worst = min(retried, key=lambda place: retried[place].mean())
        share, trials = retried[worst].mean(), len(retried[worst])
        error = math.sqrt(share * (1 - share) / trials)
        width = np.median([np.median(widths) for _, widths in places.values()])
        cells = (
            name,
            f"{100 * share:.1f} ± {100 * error:.1f}",
            f"{100 * np.median(list(shares.values())):.1f}",
            "" if np.isnan(width) else f"{width:.3f}",
            str(study.settings[worst]),
        )
        yield f"| {' | '.join(cells)} |"


def write(table):
    before, _, rest = PAGE.read_text("utf-8").partition(START)
    after = rest.partition(END)[2]
    PAGE.write_text("\n".join([before + START, *table, END + after]), "utf-8")


def main():
    known = families()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help=f"of {', '.join(known)}; all by default")
    parser.add_argument("--replicates", type=int, default=REPLICATES, help="for each setting")
    parser.add_argument("--write", action="store_true", help=f"put the table in {PAGE.name}")
    options = parser.parse_args()
    if set(options.families) - set(known) or (options.write and options.families):
        parser.error("name only known families, and none with --write")
    table = list(HEADER)
    print(*HEADER, sep="\n")
    for family in options.families or known:
        start = time.process_time()
        for study in known[family]:
            for row in rows(study, options.replicates):
                print(row, flush=True)
                table.append(row)
        print(f"{family}: {time.process_time() - start:.0f} s of CPU", file=sys.stderr)
    print("± is one Monte Carlo standard error.")
    if options.write:
        write(table)


if __name__ == "__main__":
    main()
