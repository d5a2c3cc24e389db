"""Which test is the best, and whether the difference between two of them could be chance."""

from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import COMPLEMENTS, RATES, Duel, Footing
from metricsgui.model.comparing.gaps import SIGNIFICANCE, Gap
from metricsgui.model.comparing.leads import Lead
from metricsgui.model.comparing.ruling import Ruling
from metricsgui.model.comparing.winners import Criterion, Doubt
from metricsgui.model.decision_rule import BUDGETS
from metricsgui.model.metrics import METRICS
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.text import metrics, numbers
from metricsgui.text.comparing import compare
from metricsgui.text.comparing.compare import criterion_name, flip_offer, name, quoted
from metricsgui.text.evidence import budget
from metricsgui.text.language import _
from metricsgui.text.lists import joined

AREA = Criterion("roc_auc")
_HIGHER = Phrase(
    "{metric} is {difference} higher for “{a}” than for “{b}” (95 % interval {span}; {p})."
)
_LEVEL = Phrase("{metric} is the same for “{a}” and “{b}” (95 % interval of the gap {span}).")
_ONE_RATE = (
    Phrase("“{name}” is more sensitive"),
    Phrase("“{name}” is more specific"),
)
_AT_A_PRICE = (
    Phrase("“{name}” is more sensitive, but may be less specific"),
    Phrase("“{name}” is more specific, but may be less sensitive"),
)


def winner_sentence(ruling: Ruling) -> str:
    """The verdict between all the tests, with what it rests on."""
    comparison = ruling.comparison
    if comparison.leads.backwards:
        return joined(_("No test is named the best yet."), flip_offer(comparison))
    notes = []
    if ruling.flattered:
        notes.append(_("MCC judges them all, since nMarkedness flatters at least one."))
    notes += (_at_chance(comparison, index) for index in ruling.at_chance)
    for index in ruling.short:
        notes.append(_("“{name}” cannot reach that floor.", name=name(comparison, index)))
    if len(comparison.entrants(ruling.criterion)) < len(comparison.analyses):
        notes.append(_("Tests in series or in parallel have no area, and are left out."))
    return joined(f"{_yardstick(ruling)}: {_outcome(ruling)}.", *notes)


def _at_chance(comparison: Comparison, index: int) -> str:
    """Of scores that rank better than chance, it is said of the threshold alone."""
    analysis, test = comparison.analyses[index], name(comparison, index)
    if not (analysis.scores and round(area := analysis["roc_auc"].value, 3) > 0.5):
        return _("“{name}” does no better than chance.", name=test)
    said = {"name": test, "area": numbers.number(area)}
    if not (analysis.cells.fn + analysis.cells.tn):
        return _("At its threshold, “{name}” (ROC-AUC {area}) calls everybody positive.", **said)
    return _("At its threshold, “{name}” (ROC-AUC {area}) does no better than chance.", **said)


def _yardstick(ruling: Ruling) -> str:
    metric, aim = criterion_name(ruling.comparison, ruling.criterion), ruling.aim
    if aim is None:
        return metric
    if aim.criterion in BUDGETS:
        return _(
            "{metric}, with each test flagging at most {most} of these cases",
            metric=metric,
            most=budget(aim),
        )
    if FLOORS.get(aim.criterion) == ruling.criterion.metric:
        return _(
            "{metric}, with each test set so that {floored} is at least {floor}",
            metric=metric,
            floored=metrics.in_a_sentence(aim.criterion),
            floor=numbers.percent(aim.floor),
        )
    return _("{metric}, with each open threshold at its best", metric=metric)


def _leads_them_all(ruling: Ruling) -> bool:
    """By the verdict's own metric, and counting the tests that may not win."""
    return ruling.comparison.standing(ruling.criterion).tests == ruling.standing.tests


def _outcome(ruling: Ruling) -> str:
    standing = ruling.standing
    if not standing.tests:
        return _("no test can be named the best")
    tests = quoted(ruling.comparison, standing.tests)
    if standing.doubt is Doubt.TOO_CLOSE:
        return _("too close to tell between {tests}", tests=tests)
    if not standing.clear:
        return _("{tests} tie", tests=tests)
    barred = ruling.at_chance + ruling.short
    if barred and standing.certain and not _leads_them_all(ruling):
        return _("{test} is the best of the tests that qualify", test=tests)
    if standing.footing is Footing.TESTED:
        return _("{test} wins, by more than chance would explain", test=tests)
    if standing.footing is Footing.MADE_UP:
        return _("{test} wins", test=tests)
    if standing.footing is Footing.NO_COUNTS:
        return _("{test} is ahead, but without counts its lead cannot be tested", test=tests)
    return _("{test} is ahead, but on modelled values, which cannot be tested", test=tests)


def _obstacle(comparison: Comparison, criterion: Criterion, duel: Duel) -> str:
    """Why that pair gets no verdict. Empty if nothing stands in its way."""
    backwards = [index for index in (duel.a, duel.b) if index in comparison.leads.backwards]
    if backwards:
        return flip_offer(comparison, backwards)
    footing = duel.footing(METRICS[criterion.metric])
    return compare.footing_note(footing) if footing is not Footing.SAME else ""


def _finding(comparison: Comparison, criterion: Criterion, duel: Duel) -> str:
    lead, values = comparison.lead(criterion, duel), comparison.values(criterion)
    if duel.footing(METRICS[criterion.metric]) is Footing.SAME:
        return _("the same, since both use the same results")
    if values[duel.a].upper_bound or values[duel.b].upper_bound:
        return _("these cases cannot measure it at this prevalence")
    if lead is None:
        return _("it cannot be compared here")
    if lead.better is None:
        return _("too close to tell")
    return _("“{name}” is better", name=name(comparison, lead.better))


def verdict(comparison: Comparison, criterion: Criterion, duel: Duel) -> str:
    """On two tests, by one metric."""
    obstacle = _obstacle(comparison, criterion, duel)
    metric = criterion_name(comparison, criterion)
    return obstacle or f"{metric}: {_finding(comparison, criterion, duel)}."


def area_verdict(comparison: Comparison, duel: Duel) -> str:
    if not duel.scored:
        return _("Ranking: yes/no results have none to compare.")
    if duel.same_scores:
        return _("Ranking: the same, since both use the same scores.")
    if duel.scores is None:
        return _("Ranking: DeLong's test needs at least two cases of each class.")
    obstacle = _obstacle(comparison, AREA, duel)
    return obstacle or _("Ranking: {finding}.", finding=_finding(comparison, AREA, duel))


def span(gap: Gap) -> str:
    low, high = numbers.number(float(gap.low)), numbers.number(float(gap.high))
    return _("{low} to {high}", low=low, high=high)


def p_text(p: float) -> str:
    if p < 0.001:
        return f"p\u00a0<\u00a0{numbers.decimal(0.001)}"
    if p > 0.999:
        return f"p\u00a0>\u00a0{numbers.decimal(0.999)}"
    # More digits, rather than a 0.050 beside a verdict that says it is less.
    return f"p\u00a0=\u00a0{numbers.decimal(p, 5 if 0.0495 <= p < 0.05 else 3)}"


def p_beside(gap: Gap, p: float) -> str:
    """An interval is never adjusted, so a p that is must say so, or the two seem to disagree."""
    alone = max(float(gap.p), float(gap.implied_p))
    adjusted = p > alone and p_text(p) != p_text(alone)
    return _("adjusted p\u00a0{value}", value=p_text(p)[2:]) if adjusted else p_text(p)


def tested(comparison: Comparison, criterion: Criterion, duel: Duel) -> Lead | None:
    return None if _obstacle(comparison, criterion, duel) else comparison.lead(criterion, duel)


def evidence(comparison: Comparison, criterion: Criterion, duel: Duel) -> str:
    """By how much one is ahead, and how far that could be off."""
    lead = tested(comparison, criterion, duel)
    if lead is None or not lead.bounded:
        return ""
    higher, lower, gap = duel.a, duel.b, lead.gap
    if gap.difference < 0:
        higher, lower, gap = lower, higher, gap.reversed
    if criterion.metric == "pr_auc":  # its own p already allows for looking at every prevalence
        gap = gap._replace(p=gap.implied_p)
    certain = duel.nested and criterion.metric in (*RATES, *COMPLEMENTS)
    found = _(
        _HIGHER if gap.difference else _LEVEL,
        metric=criterion_name(comparison, criterion),
        a=name(comparison, higher),
        b=name(comparison, lower),
        difference=numbers.number(float(gap.difference)),
        span=span(gap),
        p=_("its direction is certain") if certain else p_beside(gap, lead.p_adjusted),
    )
    return joined(found, _why_no_winner(lead, criterion.metric), _shared_note(criterion, duel))


def _excludes_zero(gap: Gap) -> bool:
    return bool(gap.low > 0 or gap.high < 0)


def _why_no_winner(lead: Lead, metric_id: str = "") -> str:
    """Where the interval alone would seem to name one."""
    if lead.better is not None or not _excludes_zero(lead.gap):
        return ""
    clear_alone = lead.gap.p < SIGNIFICANCE
    if clear_alone and lead.one_of_many:
        return _("Among this many comparisons, such a gap can be luck.")
    # PR-AUC's own p is never under that of a lead somewhere along the strip.
    if clear_alone or metric_id == "pr_auc":
        return _("The interval is for this prevalence alone, but p allows for looking at them all.")
    return _("It is borderline: the interval leaves out 0, but p is not under 0.05.")


def better(comparison: Comparison, lead: Lead) -> str:
    """For a table's cell, beside the interval."""
    if lead.better is not None:
        return name(comparison, lead.better)
    if _excludes_zero(lead.gap) and lead.gap.p < SIGNIFICANCE:
        if lead.one_of_many:
            return _("could be luck, among so many comparisons")
        return _("could be luck, among all prevalences")
    return _("too close to tell")


def _shared_note(criterion: Criterion, duel: Duel) -> str:
    """Or the gap would not be that between the values printed beside it."""
    shared = duel.sides[0].measured[1]
    if not shared or all(a.sizes == b.sizes for a, b in zip(duel.sides, duel.tests, strict=True)):
        return ""
    cases = numbers.count(shared.total)
    if criterion != AREA or duel.scores is None:
        return _("That is on the {n} cases that both have.", n=cases)
    low, high = sorted(each.roc_auc for each in duel.scores)
    return _(
        "That is on the {n} cases that both have, where the areas are {high} and {low}.",
        n=cases,
        high=numbers.number(high),
        low=numbers.number(low),
    )


def _ahead_if_fixed(comparison: Comparison, duel: Duel, rate: str) -> int | None:
    """The test whose lead in that rate is in doubt only because these cases chose a cut-off."""
    lead = comparison.lead(Criterion(rate), duel)
    if lead is None or lead.better is not None or not duel.chosen:
        return None
    family = len(RATES) * len(comparison.leads.duels)
    if family * duel.p_if_fixed(rate) < SIGNIFICANCE:
        return duel.a if lead.gap.difference > 0 else duel.b
    return None


def calls_verdict(comparison: Comparison, duel: Duel) -> str:
    """Class by class, since a count of all mistakes holds only at the measured prevalence."""
    if obstacle := _obstacle(comparison, Criterion("sensitivity"), duel):
        return obstacle
    same = duel.footing(METRICS["sensitivity"]) is Footing.SAME
    if same or (duel.calls and not duel.calls.overall.total):
        return _("Calls: the same on every case.")
    leads = [comparison.lead(Criterion(rate), duel) for rate in RATES]
    if not any(leads):
        return _("Calls: these tests have no class in common.")
    finder, clearer = (lead.better if lead else None for lead in leads)
    if finder is not None and finder == clearer:
        return _("Calls: “{name}” is better in both classes.", name=name(comparison, finder))
    parts = []
    for column, winner in enumerate((finder, clearer)):
        if winner is not None:
            # A gain in one class, said alone, would read as having cost nothing in the other.
            costly = _ahead_if_fixed(comparison, duel, RATES[1 - column]) not in (None, winner)
            words = (_AT_A_PRICE if costly else _ONE_RATE)[column]
            parts.append(_(words, name=name(comparison, winner)))
    overall = comparison.fewer_mistakes(duel)[1] if duel.calls and not parts else None
    if overall is not None:  # and only if accuracy's own verdict, which may stand beside it, agrees
        accuracy = comparison.lead(Criterion("accuracy"), duel)
        if accuracy and accuracy.better == overall:
            parts.append(_("“{name}” made fewer mistakes", name=name(comparison, overall)))
    if not parts:
        return _("Calls: too close to tell.")
    return _("Calls: {findings}.", findings="; ".join(parts))


def calls_evidence(comparison: Comparison, duel: Duel) -> str:
    """What each test does to the cases of each class, and whether that could be chance."""
    if duel.calls and not duel.calls.overall.total:
        return ""
    parts: list[str] = []
    scenario = comparison.scenario
    for column, rate in enumerate(RATES):
        lead = tested(comparison, Criterion(rate), duel)
        if lead is None:
            continue
        first, second = (numbers.percent(share) for share in duel.variations[:, 0, column])
        words = {
            "a": name(comparison, duel.a),
            "b": name(comparison, duel.b),
            "first": first,
            "second": second,
            "chance": _chance(comparison, lead, duel, rate),
            "group": scenario.negative if column else scenario.positive,
        }
        parts.append(
            _("Of the {group:cases}, “{a}” clears {first} and “{b}” {second}{chance}.", **words)
            if column
            else _("Of the {group:cases}, “{a}” finds {first} and “{b}” {second}{chance}.", **words)
        )
        if not (duel.same_scores or duel.nested) and (doubt := _why_no_winner(lead)):
            # Straight after the class that it is about, or once after both.
            parts = [*(part for part in parts if part != doubt), doubt]
    if parts and duel.same_scores:
        parts.append(_("They are the same scores, so one rate is traded for the other."))
    elif parts and duel.nested:
        parts.append(
            _("One is part of the other, so each gap's direction is certain, but not its size.")
        )
    elif parts and len(duel.chosen_for) == 1:
        parts.append(
            _(
                "This allows for choosing the threshold of “{name}” on these same cases.",
                name=name(comparison, duel.chosen_for[0]),
            )
        )
    elif parts and duel.chosen:
        parts.append(_("This allows for thresholds that were chosen on these same cases."))
    elif parts and not duel.paired:
        parts.append(_("The two samples are taken as independent."))
    return joined(*parts)


def _chance(comparison: Comparison, lead: Lead, duel: Duel, rate: str) -> str:
    if duel.same_scores or not lead.gap.difference:
        return ""
    if duel.nested:
        gap = lead.gap if lead.gap.difference > 0 else lead.gap.reversed
        size = numbers.number(float(gap.difference))
        return f" ({_('a gap of {size}; 95 % interval {span}', size=size, span=span(gap))})"
    if lead.better is None:
        if _ahead_if_fixed(comparison, duel, rate) is not None:
            return f" ({_('clear only if the thresholds had been fixed beforehand')})"
        return f" ({_('could be chance')})"
    return f" ({_('a clear gap')}, {p_beside(lead.gap, lead.p_adjusted)})"


def methods_note(comparison: Comparison) -> str:
    duels = comparison.leads.among(comparison.ranked(Criterion("accuracy")))
    if not any(duel.footing(METRICS["sensitivity"]) is Footing.TESTED for duel in duels):
        return ""
    return _(
        "“Too close to tell” does not mean that the tests are equal. For each metric, p-values "
        "allow for the number of pairs, by Holm's method; sensitivity and specificity count "
        "together. Where the order can change with the prevalence, they also allow for looking "
        "at every prevalence. Each interval is for its own pair alone."
    )
