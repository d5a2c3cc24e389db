"""The bundle's entry point."""

import os
import sys

from metricsgui.cli import main

if sys.stdout is None:  # a Windows program without a console
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123

if sys.platform == "linux":
    # The loader has read this already. A viewer that the app starts must not get our libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

sys.exit(main())
