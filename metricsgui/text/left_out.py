"""The rows that were left out, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.source import LeftOut, Lopsided, Reason, Source
from metricsgui.text import numbers
from metricsgui.text.blanks import Count, Share, Tally
from metricsgui.text.language import _, say
from metricsgui.text.lists import listed

REASONS = {
    Reason.TOTALS: Phrase("A row of totals"),
    Reason.NO_TRUTH: Phrase("No truth"),
    Reason.INVALID_TRUTH: Phrase("Invalid or indeterminate truth"),
    Reason.IGNORED: Phrase("Ignored on request"),
    Reason.NO_COUNT: Phrase("No count"),
    Reason.NO_WEIGHT: Phrase("No weight, or 0"),
    Reason.NO_MODEL: Phrase("No model"),
    Reason.MISSING: Phrase("No result"),
    Reason.INVALID: Phrase("Invalid or indeterminate result"),
    Reason.UNREADABLE: Phrase("Unreadable result"),
}
_SENTENCES = {
    Reason.NO_TRUTH: Notice("Rows left out with no truth: {rows}."),
    Reason.INVALID_TRUTH: Notice("Rows left out with an invalid or indeterminate truth: {rows}."),
    Reason.IGNORED: Notice("Rows ignored on request: {rows}."),
    Reason.NO_COUNT: Notice("Rows left out with no count: {rows}."),
    Reason.NO_WEIGHT: Notice("Rows left out with no weight, or one of 0: {rows}."),
    Reason.NO_MODEL: Notice("Rows left out with no model: {rows}."),
    Reason.MISSING: Notice("Missing results: {rows}."),
    Reason.INVALID: Notice("Invalid or indeterminate results, which are neither class: {rows}."),
    Reason.UNREADABLE: Notice("Unreadable results, left out: {rows}."),
}


def notices(lost: Iterable[LeftOut], lopsided: Iterable[Lopsided]) -> Iterator[Notice]:
    """A short sentence for each reason, unless a warning already counts those missing results."""
    warned = {(Reason.MISSING, each.test) for each in lopsided}
    rows: dict[Reason, Counter[str]] = {}
    for each in lost:
        if each.reason in _SENTENCES and (each.reason, each.test) not in warned:
            rows.setdefault(each.reason, Counter())[each.test] += each.rows
    for reason, tests in sorted(rows.items()):
        yield _SENTENCES[reason]._replace(values={"rows": Tally(tests)})


def warning(found: Lopsided) -> Notice:
    counts = ("lost", "cases", "others_lost", "others")
    values: dict[str, object] = {name: Count(getattr(found, name)) for name in counts}
    values |= {"test": found.test, "truth": found.truth}
    values["share"] = Share(found.lost / max(found.cases, 1), 2)
    values["others_share"] = Share(found.others_lost / max(found.others, 1), 2)
    if found.test:
        return Notice(
            "The results of “{test}” may be biased: it has none for {share} of the “{truth}” "
            "cases ({lost} of {cases}), against {others_share} of the others ({others_lost} of "
            "{others}).",
            values,
        )
    return Notice(
        "The results may be biased: {share} of the “{truth}” cases are left out ({lost} of "
        "{cases}), against {others_share} of the others ({others_lost} of {others}).",
        values,
    )


def overview(source: Source) -> str:
    used, skipped = numbers.count(source.rows_used or 0), numbers.count(source.rows_skipped)
    by_test = any(each.test for each in source.left_out)
    sentences = [
        _("Rows used by at least one test: {used}. By none: {skipped}.", used=used, skipped=skipped)
        if by_test
        else _("Rows used: {used}. Skipped: {skipped}.", used=used, skipped=skipped)
    ]
    if source.rows_filtered:
        rows = numbers.count(source.rows_filtered)
        sentences.append(_("Filtered out on request: {rows}.", rows=rows))
    if by_test:
        sentences.append(
            _("Each test keeps the cases that it has, and a pair is compared on those they share.")
        )
    return " ".join(sentences)


def heading(reason: Reason, test: str) -> str:
    words = say(REASONS[reason])
    return f"{words} ({listed([test])})" if test else words


def of_class(name: str) -> str:
    return _("Of class “{name}”", name=name)
