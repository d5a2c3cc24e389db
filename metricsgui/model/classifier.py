"""One test: its evidence, and the rule that turns it into calls.

This is the one place that tells the kinds of evidence apart. All else asks a `Classifier`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from numpy.typing import NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Cells, Matrix, logit
from metricsgui.model.base.messages import Phrase
from metricsgui.model.combination import Combination
from metricsgui.model.decision_rule import BUDGETS, Basis, Threshold
from metricsgui.model.evidence import band_edges, binormal, calibration, delong
from metricsgui.model.evidence.cases import Calls, Cases
from metricsgui.model.evidence.dataset import Selection
from metricsgui.model.evidence.hull import hull
from metricsgui.model.evidence.logits import logit_cut
from metricsgui.model.evidence.multiclass import Binary, Multiclass
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.evidence.rates import Rates, check_rates
from metricsgui.model.evidence.recalibration import ISOTONIC, PRIOR, Correction, stated_cut
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.metrics.thresholds import first_threshold
from metricsgui.model.source import PREVIOUS_RUN, SCALED, Source

Evidence: TypeAlias = Binary | Rates | Multiclass
_RAREST = 1e-9  # a prevalence of 0 would make every probability the same


def two_classes(evidence: Evidence) -> Binary | Rates:
    return evidence.against_rest if isinstance(evidence, Multiclass) else evidence


@dataclass(frozen=True)
class Choosing:
    """The same test on other cases, which choose its threshold and are not judged."""

    evidence: Evidence
    name: str  # of those cases, such as "split = train" or a file's
    judged: str  # of the test's own
    source: Source | None = None  # if they are of another table


@dataclass(frozen=True)
class Classifier:
    evidence: Evidence  # whole: what is saved and edited. All that is shown comes from `seen`
    name: str = Phrase("Test")
    rule: Threshold | None = None  # None: as typed, or the first threshold of real scores
    what_if: tuple[float, float] | None = None  # an imagined (Se, Sp), where there are no scores
    own: bool = False  # the user typed or pasted it, so the scenario's source is not its source
    calls_rule: Threshold | None = None  # the one that gave the file's own calls, to go back to
    view: Subset | None = None  # the only rows that are described, such as a group
    choosing: Choosing | None = None
    correction: Correction | None = None  # of its probabilities
    source: Source | None = None  # of its own: another file, or the two tests that it combines
    combination: Combination | None = None
    bands: band_edges.Named = ()  # where its scores are cut for likelihood ratios
    from_logits: bool = False  # its probabilities were read from one column of logits

    def __post_init__(self) -> None:
        if self.rule and self.rule.basis is Basis.CALLS:
            object.__setattr__(self, "calls_rule", self.rule)
        if self.what_if:
            check_rates(*self.what_if)

    @cached_property
    def seen(self) -> Evidence:
        """The evidence on the rows in view, with its probabilities corrected."""
        whole = self.evidence
        if self.correction:
            whole = self._corrected(self.correction)
        if self.view is None or isinstance(whole, Matrix | Rates):
            return whole
        return self.view.of(whole)

    def _corrected(self, correction: Correction) -> Evidence:
        stated, teacher = two_classes(self.evidence), self.stated.chooser.scores
        if not (isinstance(stated, Scores) and teacher):
            return self.evidence
        # Pooling by these cases' own outcomes would flatter even the curves and areas.
        if self.cross_validates and correction.method == ISOTONIC:
            scores = correction.cross_validated(stated)
        else:
            scores = correction.applied(stated, teacher)
        whole = self.evidence
        return correction.opened_in(whole, scores) if isinstance(whole, Multiclass) else scores

    @property
    def stated(self) -> Classifier:
        """Without its correction."""
        return self._stated if self.correction else self

    @cached_property
    def _stated(self) -> Classifier:
        return replace(self, correction=None)

    @property
    def cross_validates(self) -> bool:
        """Its correction was fitted to the very cases that judge it."""
        made = self.correction
        return bool(made and made.method != PRIOR and not (self.choosing or made.teaching))

    @property
    def risks(self) -> Scores | None:
        """The scores to judge as probabilities: no case's own outcome has corrected it."""
        stated = two_classes(self.evidence)
        if self.correction and self.cross_validates and isinstance(stated, Scores):
            whole = self.correction.cross_validated(stated)
            return self.view.of(whole) if self.view else whole
        return self.scores

    def prior_shift(self, prevalence: float | None) -> float:
        """Of a score's log-odds, from the cases that choose to that prevalence, or to its own."""
        own, teacher = self.stated.within(None).scores, self.stated.chooser.scores
        assert own and teacher
        old, measured = teacher.cases.prevalence, own.cases.prevalence
        if prevalence is None:
            prevalence = measured if 0 < measured < 1 else old
        return own.sign * float(logit(min(max(prevalence, _RAREST), 1 - _RAREST)) - logit(old))

    def lag(self, prevalence: float | None) -> float:
        """The prior shift that its scores still lack, while the prevalence is being dragged."""
        correction = self.correction
        if correction is None or correction.method != PRIOR or correction.teaching:
            return 0.0
        lag = self.prior_shift(prevalence) - correction.shift
        return lag if abs(lag) > 1e-6 else 0.0  # a swap of the classes rounds the prevalence

    def within(self, view: Subset | None) -> Classifier:
        """On those rows, or on all, at the same threshold. Counts without rows stay as they are."""
        return self if view is self.view or self.rows is None else replace(self, view=view)

    @property
    def chooser(self) -> Classifier:
        """The test on the cases that choose its threshold. A view never changes them."""
        return self if self.view is None and self.choosing is None else self._chooser

    @cached_property
    def _chooser(self) -> Classifier:
        if self.choosing is None:
            return replace(self, view=None)
        correction = self.correction and self.correction.for_teaching
        return replace(
            self, evidence=self.choosing.evidence, view=None, choosing=None, correction=correction
        )

    @property
    def chosen_here(self) -> bool:
        """Its threshold was picked for doing well on cases that include these."""
        rule = self.rule_in_force
        flatters = rule and rule.criterion not in ("", *BUDGETS)  # a budget never sees the truth
        return bool(self.scores and flatters and not self.choosing)

    @property
    def picked_on_judged(self) -> bool:
        """Other cases were set apart to choose its threshold, but it was then moved by hand."""
        rule = self.rule_in_force
        return bool(self.scores and self.choosing and rule and rule.basis is Basis.EXPLORED)

    def changed(self, change: Callable[[Any], Evidence], **fields: Any) -> Classifier:
        """With that change made to its whole evidence, and to that of the cases that choose."""
        other = self.choosing and replace(self.choosing, evidence=change(self.choosing.evidence))
        return replace(self, evidence=change(self.evidence), choosing=other, **fields)

    def rescored(self, change: Callable[[Scores], Scores]) -> Classifier:
        def rescore(whole: Scores | Multiclass) -> Evidence:
            if isinstance(whole, Scores):
                return change(whole)
            assert isinstance(whole.opened, Scores)
            return replace(whole, opened=change(whole.opened))

        return self.changed(rescore)

    @cached_property
    def table(self) -> Multiclass | None:
        return self.seen if isinstance(self.seen, Multiclass) else None

    @cached_property
    def binary(self) -> Binary | Rates:
        """The evidence as two classes."""
        return two_classes(self.seen)

    @cached_property
    def scores(self) -> Scores | None:
        return self.binary if isinstance(self.binary, Scores) else None

    @cached_property
    def cases(self) -> Cases | None:
        """None for typed counts or rates, which have no rows."""
        return None if isinstance(self.binary, Matrix | Rates) else self.binary.cases

    @cached_property
    def rows(self) -> Selection | None:
        if self.table and self.table.rows:
            return self.table.rows
        return self.cases.selection if self.cases else None

    def has_column(self, name: str | None) -> bool:
        return self.rows is not None and name in self.rows.dataset.column_names

    @property
    def flipped(self) -> Classifier:
        """With the scores read the other way, and so without its threshold."""
        return replace(self.rescored(lambda scores: scores.flipped), rule=None, calls_rule=None)

    @property
    def _all_scores(self) -> list[Scores]:
        """Those out of view and those that choose included."""
        tests = self.within(None), self.chooser
        return [test.scores for test in tests if test.scores]

    @cached_property
    def could_be_risks(self) -> bool:
        every = self._all_scores
        return bool(every) and all(not s.grades and 0 <= s.span[0] <= s.span[1] <= 1 for s in every)

    @property
    def as_risks(self) -> Classifier:
        """With scores inside 0..1 read as probabilities, though they were taken for a marker."""
        scores = self.scores
        if scores is None or scores.are_probabilities or not self.could_be_risks:
            return self
        return self.rescored(lambda each: Scores(each.cases, each.values, each.lower_is_positive))

    @cached_property
    def sizes(self) -> tuple[float, float]:
        """The positives and the negatives that an interval may count on."""
        if self.cases:
            return self.cases.sizes
        counted = self.measured[1]
        return (counted.positives, counted.negatives) if counted else (0, 0)

    @cached_property
    def measured(self) -> tuple[Cells, Matrix | None]:
        """The weighted cells, and the cases themselves if any were counted. No model moves them."""
        found = self.binary
        if isinstance(found, Scores):
            cut = self.cut or 0.0
            return found.cells_at(cut), found.observed_at(cut)
        return found.cells, found.observed

    @property
    def measured_prevalence(self) -> float:
        """A half where nobody was counted. Tests of the same rows agree on it to the last bit."""
        return self.cases.prevalence if self.cases else float(self.measured[0].prevalence)

    @property
    def is_scaled(self) -> bool:
        """Its counts were "per N cases" before one was edited, so nobody counted them."""
        return self.source == SCALED

    @property
    def calls(self) -> Calls | None:
        """Row by row, which reads every score. None without rows, or at a modelled point."""
        if self.scores:
            return self.scores.calls_at(self.cut or 0.0)
        return self.binary if isinstance(self.binary, Calls) and not self.moved else None

    @property
    def threshold(self) -> float | None:
        """The one that was set, if any. `cut` is the one in force."""
        return self.rule.value if self.rule else None

    @property
    def moved(self) -> bool:
        return self.rule is not None or self.what_if is not None

    @property
    def left_its_start(self) -> bool:
        return self.rule is not None and self.rule.basis not in (Basis.FIRST, Basis.CALLS)

    @cached_property
    def model(self) -> binormal.Binormal | None:
        """What stands in for scores. None where there are real ones, or a class is empty."""
        return None if self.scores else binormal.fit(self.measured[0], self.sizes, self.what_if)

    @property
    def ranking(self) -> Ranking | None:
        return self.scores or self.model

    @property
    def rule_in_force(self) -> Threshold | None:
        """None for counts with an empty class, which no threshold can move."""
        if scores := self.chooser.scores:
            outdated = self.correction and self.rule and self.rule.basis is Basis.CALLS
            return self.rule if self.rule and not outdated else first_threshold(scores)
        if self.model is None:
            return None
        return self.rule or Threshold(self.model.anchor, Basis.CALLS)

    @property
    def settled(self) -> Classifier:
        """With the threshold of its scores accepted where it stands."""
        rule = self.rule_in_force
        if not (self.scores and rule) or rule.settled:
            return self
        return replace(
            self, rule=replace(rule, basis=Basis.BEST if rule.criterion else Basis.GIVEN)
        )

    @property
    def cut(self) -> float | None:
        rule = self.rule_in_force
        return rule.value if rule else None

    @cached_property
    def stated_cut(self) -> float | None:
        """The cut with the same calls on the model's own scores. None if no one cut has them."""
        correction, teacher = self.correction, self.stated.chooser.scores
        scores, cut = self.stated.scores, self.cut
        if correction and teacher and cut is not None:
            fitted = correction.map_from(teacher)
            if not fitted or (self.cross_validates and correction.method == ISOTONIC):
                return None
            cut = stated_cut(fitted, cut, teacher.sign)
        if self.from_logits and scores and teacher and cut is not None:
            return logit_cut(cut, self.stated._all_scores)
        return scores.portable(cut) if scores and cut is not None else cut

    @property
    def is_previous_run(self) -> bool:
        """A reload pinned it. One that the user has renamed is the user's own."""
        note = PREVIOUS_RUN._replace(values={"name": self.name})
        return bool(self.source and note in self.source.notes[:1])

    @property
    def swapped(self) -> Classifier:
        """The same calls on the same cases, with the other class named positive."""
        return self.changed(
            lambda whole: whole.swapped,
            rule=self._swapped(self.rule_in_force if self.scores else self.rule),
            calls_rule=self._swapped(self.calls_rule),
            what_if=self.what_if and (self.what_if[1], self.what_if[0]),
            combination=self.combination and self.combination.swapped,
            bands=band_edges.mirrored(self.scores, self.bands, self.swapped_cut),
        )

    def _swapped(self, rule: Threshold | None) -> Threshold | None:
        if rule and self.scores:
            return rule.swapped(self.swapped_cut(rule.value))
        return rule.swapped(self.model.separation - rule.value) if rule and self.model else rule

    def swapped_cut(self, cut: float) -> float:
        """Cases at a cut of its scores keep their call, so the new one must not rest on them."""
        every = self._all_scores
        sign = every[0].sign
        looser = sign * max(sign * each.next_score(cut, -1) for each in every)
        return looser if any(each.next_score(looser, 1) == cut for each in every) else cut

    def arrays(self) -> Iterator[NDArray[Any]]:
        """What it keeps alive that grows with the data."""
        if self.correction:
            yield from self.stated.arrays()
        if self.view:
            yield from self.within(None).arrays()
        elif self.choosing:
            yield from self.chooser.arrays()
        table = self.table
        if table:
            yield from (table.counts, *table.scores.values())
        if self.scores:
            yield self.scores.values
        elif self.rows:
            yield self.rows.truth

    def prepare(self) -> None:
        """Do now, perhaps on a worker thread, the work that grows with the data."""
        if self.choosing:
            self.chooser.prepare()
        _ = self.swapped.measured, self.swapped.sizes, self.measured, self.sizes
        if scores := self.scores:
            scores.prepare()
            delong.variance(scores)
            if all(self.sizes):
                hull(scores)
            for risks in (self.risks, self.stated.scores):
                if risks and risks.are_probabilities:
                    calibration.bins(risks, None)
                    calibration.brier(risks, None)
