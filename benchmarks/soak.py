"""Random actions on one window, with its memory along the way. usage: soak.py [ACTIONS] [SEED]"""

import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from PySide6.QtCore import qInstallMessageHandler

sys.path.insert(0, str(Path(__file__).parents[1]))


def resident_mb():
    return (
        int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 2**20
    )


def main(actions=100_000, first_seed=1):
    from hypothesis.stateful import RuleBasedStateMachine, invariant

    from tests.view.random_user import RandomUser

    faults, done = Counter(), [0]
    sys.excepthook = lambda *error: faults.update(["".join(traceback.format_exception(*error))])
    offscreen = "This plugin does not support"
    qInstallMessageHandler(lambda _kind, _at, text: offscreen in text or faults.update([text]))
    first = RandomUser()

    class SameWindow(RandomUser):
        def __init__(self):
            RuleBasedStateMachine.__init__(self)
            self.__dict__ |= {
                k: getattr(first, k) for k in ("tables", "document", "window", "store")
            }
            self.saved = None

        def teardown(self):
            pass

        @invariant()
        def count(self):
            done[0] += 1
            if done[0] % (actions // 20) == 0:
                print(
                    f"{done[0]:>8,} actions  {resident_mb()} MB  {len(faults)} faults", flush=True
                )

    batch = settings(
        max_examples=10,
        stateful_step_count=100,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    while done[0] < actions:
        try:
            run_state_machine_as_test(seed(first_seed + done[0])(SameWindow), settings=batch)
        except Exception as error:  # one window serves every run, so a failure cannot be replayed
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            faults.update(
                [
                    "".join(
                        traceback.format_exception_only(error)[:1]
                        + traceback.format_tb(error.__traceback__)[-3:]
                    )
                ]
            )
    first.teardown()
    for fault, times in faults.items():
        print(f"\n{times} times:\n{fault}")
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        sys.exit(main(*map(int, sys.argv[1:])))
