"""Opens damaged files of every format. usage: fuzz.py [CASES] [FIRST] [SUFFIX…]

Each must end in a result or a refusal, within a cap on memory and time. A case is known by its
suffix and number, so `fuzz.py 1 417 .sav` repeats one.
"""

import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from metricsgui.view.shell.application import make_window
from tests.fuzzing import opening
from tests.fuzzing.samples import SUFFIXES, samples

_SECONDS = 20
_ADDRESS_SPACE = 4 * 2**30
_MOST_GROWTH_KB = 300_000  # of the peak, in one case


def peak_kb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def fault(kind, error, trace):
    return "".join([*traceback.format_tb(trace)[-3:], f"{kind.__name__}: {error}"[:300]])


def work(suffix, numbers, folder, pipe):
    """Sends how each case ended. It stops after a fault, which may have left anything behind."""
    resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, _ADDRESS_SPACE))
    warnings.simplefilter("error", RuntimeWarning)
    faults, window = [], None
    sys.excepthook = lambda *error: faults.append(fault(*error))
    if suffix in opening.SHOWN:
        window = make_window(language="en")
        window.resize(1280, 720)
        window.show()
    for number in numbers:
        signal.alarm(_SECONDS)
        before = peak_kb()
        try:
            accepted = opening.is_accepted(suffix, number, folder, window)
        except BaseException:  # a panic in Rust is not an Exception
            faults.append(fault(*sys.exc_info()))
        if peak_kb() - before > _MOST_GROWTH_KB:
            faults.append("a huge allocation")
        if faults:
            pipe.send(faults[0])
            return
        pipe.send("read" if accepted else "refused")


def endings(suffix, numbers, folder):
    samples(suffix)  # made once, for every worker
    while numbers:
        reader, writer = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.get_context("fork").Process(
            target=work, args=(suffix, numbers, folder, writer)
        )
        worker.start()
        writer.close()
        try:
            while True:
                yield reader.recv()
                numbers = numbers[1:]
        except EOFError:
            worker.join()
        if worker.exitcode:
            yield f"ended by {signal.Signals(-worker.exitcode).name}"
            numbers = numbers[1:]


def main(folder, cases=1000, first=0, *suffixes):
    numbers, failed = range(int(first), int(first) + int(cases)), False
    for suffix in suffixes or SUFFIXES:
        seen = Counter()
        for ending, number in zip(endings(suffix, numbers, folder), numbers, strict=False):
            if ending not in ("read", "refused", *seen):
                print(f"\n{suffix} {number}: {ending}\n", flush=True)
            seen[ending] += 1
        read, refused = seen.pop("read", 0), seen.pop("refused", 0)
        print(f"{suffix:9}{read:6} read{refused:6} refused{seen.total():6} faults", flush=True)
        failed |= bool(seen)
    return failed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        sys.exit(main(Path(home), *sys.argv[1:]))
