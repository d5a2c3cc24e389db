"""The command line's options, as they are declared and parsed."""

import argparse
import locale
from collections.abc import Callable
from pathlib import Path
from typing import Any

from metricsgui import __version__
from metricsgui.cli import table_options
from metricsgui.cli.output import STANDARD
from metricsgui.io.answers import ANSWERS
from metricsgui.io.reports import FORMATS
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.text.language import LANGUAGES, _, say, set_language

MAX_DRAWS = 100_000


def choose_language(argv: list[str]) -> None:
    """First, since the help and the errors are written in it."""
    system = (locale.getlocale()[0] or "").lower()
    default = "es" if system.startswith(("es_", "spanish")) else "en"
    set_language(_language_parser().parse_known_args(argv)[0].lang or default)


def command_parser(command: str, description: str, **more: Any) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        f"metricsgui {command}".strip(),
        description=description,
        parents=[_language_parser()],
        allow_abbrev=False,
        **more,
    )


def add_output(add: Callable[..., Any]) -> None:
    def path(text: str) -> Path | None:
        return None if Path(text) == STANDARD else Path(text)

    add("--format", choices=FORMATS, help=_("default: by the output's name, or text"))
    add("--output", type=path, metavar="PATH", help=_("default: standard output"))


def parse(argv: list[str], reporting: bool) -> argparse.Namespace:
    for name in ("--threshold", "--bands"):  # argparse would take -1e-3 or -inf for an option
        if name in argv[:-1]:
            at = argv.index(name)
            argv = [*argv[:at], f"{name}={argv[at + 1]}", *argv[at + 2 :]]
    return make_parser(reporting).parse_args(argv)


def _language_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="metricsgui", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES)
    return parser


def make_parser(reporting: bool) -> argparse.ArgumentParser:
    """A report's options are also the keywords of `metricsgui.evaluate`."""
    others = _("Without a window: metricsgui report, plan or worksheet, each with --help")
    parser = command_parser(
        "report" if reporting else "",
        _("See what a test's numbers mean, and which metric to trust."),
        usage="%(prog)s [FILE] [--OPTION ...]",  # in full, it would bury an error's one line
        epilog=None if reporting else others,
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=_("predictions, or a saved document"))
    add("--version", action="version", version=f"metricsgui {__version__}")
    _add_evidence(parser.add_argument_group(_("the evidence")).add_argument)
    _add_answers(parser.add_argument_group(_("where it will be used")).add_argument)
    if reporting:
        add(
            "--bootstrap",
            metavar="N",
            help=_("resamples, for intervals with no closed form"),
            type=_draws,
        )
        add_output(add)
        add(
            "--corrected",
            action="store_true",
            help=_("no report, but the rows with their recalibrated scores as CSV"),
        )
        add(
            "--rows",
            metavar="CELL",
            help=_("no report, but the rows of tp, fn, fp, tn or 'TRUTH->PREDICTED' as CSV"),
        )
    else:
        add("--projector", action="store_true", help=_("start in projector mode"))
        add(
            "--screenshot",
            type=Path,
            metavar="PNG",
            help=_("save a picture of the window and quit"),
        )
    return parser


def _add_evidence(add: Callable[..., Any]) -> None:
    for outcome in OUTCOMES:
        add(f"--{outcome}", metavar="N", help=_("a count of the typed matrix"))
    add("--sensitivity", metavar="X", help=_("of a test known only by its rates"))
    add("--specificity", metavar="X", help=_("of a test known only by its rates"))
    add("--lr-positive", metavar="X", help=_("of a test known only by its likelihood ratios"))
    add("--lr-negative", metavar="X", help=_("of a test known only by its likelihood ratios"))
    table_options.add_to(add)


def _add_answers(add: Callable[..., Any]) -> None:
    add(
        "--threshold",
        metavar="T",
        help=_(
            "a number, the best by youden, f1, mcc or cost, a floor such as 'sensitivity>=0.95', "
            "or a budget such as 'flagged<=500'"
        ),
    )
    for option in (option for answer in ANSWERS for option in answer.options):
        form: dict[str, Any] = {"action": "append_const", "const": option.means}
        if option.means is None:
            form = {"action": "append", "metavar": option.metavar, "choices": option.choices}
        add(option.name, dest=option.name, help=say(option.help), **form)


def _draws(text: str) -> int:
    draws = int(text) if text.isdecimal() and len(text) < 10 else 0
    if not 100 <= draws <= MAX_DRAWS:
        raise argparse.ArgumentTypeError(_("give a whole number from 100 to 100000"))
    return draws
