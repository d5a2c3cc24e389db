"""Whether each two tests differ by more than chance."""

import math
from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.comparing.comparison import Comparison, Pair
from metricsgui.model.comparing.duels import RATES, Duel, Footing
from metricsgui.model.comparing.leads import Lead
from metricsgui.model.comparing.pairing import Mode, Pairing, Together
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.metrics import METRICS
from metricsgui.text import evidence
from metricsgui.text.blocks import (
    Caption,
    Data,
    Entry,
    Gloss,
    Node,
    Number,
    Procedure,
    Quoted,
    Table,
    counted,
    plain,
)
from metricsgui.text.comparing import compare, pairs, verdicts
from metricsgui.text.comparing.verdicts import AREA
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.studies import interval_tables

_IN_SENTENCES = (*RATES, "roc_auc")
_ALL_PAIRS_UP_TO = 3  # tests
_APART = dict.fromkeys(("paired_table", "series", "parallel", "second_test", "bounds"))


def build(subject: Subject) -> Iterator[Node]:
    comparison, entries = subject.comparison, []
    classical = {(pair.a, pair.b): pair for pair in comparison.pairs()}
    footings: set[bool] = set()
    criteria = dict.fromkeys([*comparison.comparable, comparison.recommended])
    ticked = {*subject.metric_ids, comparison.recommended.metric}
    if subject.printed:
        yield from _standing(comparison)
    for duel in comparison.leads.duels:
        pair = classical.get((duel.a, duel.b))
        leads = {each: lead for each in criteria if (lead := comparison.lead(each, duel))}
        gaps = {each: _difference(each, duel, lead) for each, lead in leads.items()}
        gaps = {each: gap for each, gap in gaps.items() if not math.isnan(gap.value)}
        areas, area_keys = _areas(comparison, duel, pair, gaps.get(AREA))
        calls, call_keys = _mcnemar(comparison, duel, pair) if pair else ([], None)
        rates = [gaps[each] for each in map(Criterion, RATES) if each in gaps]
        names = compare.name(comparison, duel.a), compare.name(comparison, duel.b)
        against = _("“{a}” against “{b}”", a=names[0], b=names[1])
        yield Caption(against) if subject.for_people else against
        yield from _sentences(comparison, duel)
        yield Quoted(areas, *names, "DeLong")
        yield Quoted(calls + rates, *names, "McNemar" if pair else "Newcombe")
        yield from _table(subject, duel, {c: gap for c, gap in gaps.items() if c.metric in ticked})
        pairing = Pairing(duel, comparison.analyses)
        wanted = _prints_together(subject, duel) if subject.printed else bool(pair or gaps)
        together = Together(pairing, comparison.active) if wanted and pairing.possible else None
        footings |= {pairing.counted} if together else set()
        if together and subject.printed:
            yield from _together(together, [_("“{name}”", name=name) for name in names])
        if not (pair or gaps):
            continue
        verdict = verdicts.area_verdict if pair else verdicts.calls_verdict
        tested = (each for each in gaps if duel.footing(METRICS[each.metric]) is Footing.TESTED)
        entries.append(
            {
                "a": _name(comparison, duel.a),
                "b": _name(comparison, duel.b),
                "paired": duel.paired,
                "differences": {each.id: gap for each, gap in gaps.items()},
                "leads": {each.id: _judgement(comparison, leads[each]) for each in tested},
                **area_keys,
                "verdict": verdict(comparison, duel),
                "mcnemar": call_keys,
                **(_together_keys(together) if together and not subject.printed else _APART),
            }
        )
    if len(comparison.analyses) > _ALL_PAIRS_UP_TO and subject.has("together"):
        name = compare.name(comparison, comparison.scenario.active)
        yield _("Only “{name}” is combined with each other test here. The JSON has all.", name=name)
    yield from map(Procedure, map(pairs.procedure, sorted(footings, reverse=True)))
    yield from filter(None, [verdicts.methods_note(comparison)])
    yield Data({"comparison": sorted(entries, key=lambda entry: not entry["paired"])})


def _standing(comparison: Comparison) -> Iterator[str]:
    """The verdict may have moved the thresholds, and then its gap is another."""
    scored = [each for each in comparison.analyses if each.scores]
    if cuts := [f"{_('“{name}”', name=a.test.name)} {evidence.cut_off(a)}" for a in scored]:
        yield _("Calls are compared at the thresholds in force: {cuts}.", cuts="; ".join(cuts))


def _prints_together(subject: Subject, duel: Duel) -> bool:
    if duel.nested and not duel.same_scores:  # with its own part, a combination makes nothing new
        return False
    few = len(subject.scenario.tests) <= _ALL_PAIRS_UP_TO
    return subject.has("together") and (few or subject.scenario.active in (duel.a, duel.b))


def _together(together: Together, names: list[str]) -> Iterator[Node]:
    if together.pairing.counted:
        yield Caption(_("Where {a} and {b} agree", a=names[0], b=names[1]))
        yield pairs.paired_table(together, names)
    yield Caption(_("{a} and {b}, alone and together", a=names[0], b=names[1]))
    yield interval_tables.spans_beneath(pairs.rates_table(together, names))
    for mode in Mode:
        yield pairs.workload(together, mode, names)
        yield Quoted([pairs.retested(together, mode, first) for first in (0, 1)], *names)
    yield pairs.footing(together)


def _together_keys(together: Together) -> dict[str, object]:
    pairing, keys = together.pairing, dict[str, object](_APART)
    keys |= {mode.value: pairs.combined_values(together, mode) for mode in Mode}
    keys["second_test"] = {
        mode.value: {
            order: pairs.retested(together, mode, first)
            for first, order in enumerate(("a_first", "b_first"))
        }
        for mode in Mode
    }
    if pairing.counted:
        ill, well = pairing.table
        keys["paired_table"] = {"positives": ill._asdict(), "negatives": well._asdict()}
    else:
        keys["bounds"] = {
            mode.value: {r: each[1:] for r, each in zip(RATES, pairing.rates(mode), strict=True)}
            for mode in Mode
        }
    return keys


def _name(comparison: Comparison, index: int | None) -> str | None:
    return None if index is None else str(comparison.scenario.tests[index].name)


def _difference(criterion: Criterion, duel: Duel, lead: Lead) -> Number:
    number = plain(float(lead.gap.difference), f"differences.{criterion.id}")
    if not lead.bounded:
        return number._replace(value=math.nan)
    limits = float(lead.gap.low), float(lead.gap.high)
    return number._replace(interval=limits, method=duel.method(criterion.metric))


def _judgement(comparison: Comparison, lead: Lead | None) -> dict[str, object]:
    return {
        "p_adjusted": lead.p_adjusted if lead else None,
        "better": _name(comparison, lead.better) if lead else None,
    }


def _sentences(comparison: Comparison, duel: Duel) -> list[str]:
    found = [(verdicts.calls_verdict(comparison, duel), verdicts.calls_evidence(comparison, duel))]
    if duel.scored:
        ranking = verdicts.area_verdict(comparison, duel), verdicts.evidence(comparison, AREA, duel)
        found.insert(0, ranking)
    return [joined(*parts) for parts in dict.fromkeys(found)]


def _table(subject: Subject, duel: Duel, gaps: dict[Criterion, Number]) -> Iterator[Table]:
    """The map's other metrics, at the prevalence in force."""
    comparison = subject.comparison
    rows: list[list[Entry]] = []
    for criterion in comparison.criteria:
        lead = verdicts.tested(comparison, criterion, duel)
        if lead and criterion in gaps and criterion.metric not in _IN_SENTENCES:
            rows.append(
                [
                    compare.criterion_name(comparison, criterion),
                    gaps[criterion],
                    Gloss(verdicts.span(lead.gap)),
                    Gloss(
                        verdicts.p_text(lead.p_adjusted)
                        .removeprefix("p\u00a0")
                        .removeprefix("=\u00a0")
                    ),
                    Gloss(verdicts.better(comparison, lead)),
                ]
            )
    if rows:
        a, b = compare.name(comparison, duel.a), compare.name(comparison, duel.b)
        difference = _("“{a}” minus “{b}”", a=a, b=b)
        if subject.for_people:  # the caption has their names, which would squeeze the numbers
            difference = _("First minus second")
        header = _("Metric"), difference, _("95 % interval"), _("Adjusted p"), _("Better")
        yield Table(header, rows)


def _areas(
    comparison: Comparison, duel: Duel, pair: Pair | None, gap: Number | None
) -> tuple[list[Number], dict[str, object]]:
    """`z` and `p` are plain DeLong's, whatever the interval's method."""
    first, second = (comparison.analyses[index]["roc_auc"].value for index in (duel.a, duel.b))
    difference = gap or plain(first - second if duel.scored else math.nan)
    areas, lead = pair.areas if pair else None, comparison.lead(AREA, duel) if gap else None
    numbers = [gap._replace(id="roc_auc_difference")] if gap else []
    if areas:
        numbers += [plain(areas.z, "z"), plain(areas.p, "p")]
    if lead:
        numbers.append(plain(lead.p_adjusted, "p_adjusted"))
    return numbers, {
        "difference": difference.value,
        "interval": difference.interval,
        "z": areas and areas.z,
        "p": areas and areas.p,
        **_judgement(comparison, lead),
    }


def _mcnemar(
    comparison: Comparison, duel: Duel, pair: Pair
) -> tuple[list[Number], dict[str, object]]:
    p_adjusted, better = comparison.fewer_mistakes(duel)
    judgements: list[dict[str, object]] = [
        {"p_adjusted": p_adjusted, "better": _name(comparison, better)},
        *(_judgement(comparison, comparison.lead(Criterion(rate), duel)) for rate in RATES),
    ]
    prefixes = "mcnemar", "mcnemar.positives", "mcnemar.negatives"
    numbers, splits = [], []
    for prefix, split, judgement in zip(
        prefixes, (pair.calls.overall, *pair.calls), judgements, strict=True
    ):
        method = "exact" if split.exact else "chi_squared"
        found = {
            "only_a_right": counted(split.only_a),
            "only_b_right": counted(split.only_b),
            "p": plain(split.p)._replace(method=method),
        }
        numbers += [number._replace(id=f"{prefix}.{key}") for key, number in found.items()]
        bare = {key: number.value for key, number in found.items()}
        splits.append({**bare, "method": method, **judgement})
    overall, positives, negatives = splits
    verdict = verdicts.calls_verdict(comparison, duel)
    return numbers, {**overall, "positives": positives, "negatives": negatives, "verdict": verdict}
