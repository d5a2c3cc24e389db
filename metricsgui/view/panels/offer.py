"""The threshold that the advice proposes, one click away."""

from metricsgui.model.advice import Caution
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.scenario import Use
from metricsgui.model.studies.choosing.proposals import accepted, proposal
from metricsgui.text import evidence, metrics, numbers, parsing
from metricsgui.text.language import _
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import caption, fine_print
from metricsgui.view.widgets.layouts import column, holder, row

# No threshold would help, or the warning comes with an offer of its own.
_OUT_OF_PLACE = {Caution.REVERSED_SCORES, Caution.ONE_CLASS, Caution.THRESHOLD_AT_FAULT}


class Offer(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("offer")
        self.accept = Button("", lambda: store.edit(accepted(store.scenario)), Look.LINK)
        self.floor = Field(Phrase("Floor"), self._type_floor, 4.5)
        self._floored = caption()
        self._floor_row = holder(row((self._floored, 1), self.floor))
        self.problem = Problem(self.floor)
        self.note = fine_print()
        parts = self._floor_row, self.problem, self.note, row(self.accept, None)
        self.setLayout(column(*parts, spacing=1))

    @property
    def applies(self) -> bool:
        analysis = self.store.analysis
        advice, aim = analysis.advice, analysis.scenario.aim(analysis.test)
        if analysis.scores is None or _OUT_OF_PLACE.intersection(advice.cautions):
            return False
        if analysis.prevalence in (0, 1):
            return False
        if Caution.COSTLIER_THAN_NO_TEST in advice.cautions or advice.use is Use.RANKING:
            return True
        return advice.use is Use.DECISION and aim.criterion in FLOORS

    def _type_floor(self, text: str) -> None:
        scenario = self.store.scenario
        following = self._taken
        scenario = scenario.answering(floor=parsing.parse_share(text))
        self.store.edit(accepted(scenario) if following else scenario)

    @property
    def _taken(self) -> bool:
        """The threshold in force was accepted for the advice's own floored rate."""
        analysis = self.store.analysis
        rule, aim = analysis.test.rule, analysis.scenario.aim(analysis.test)
        decided = analysis.advice.use is Use.DECISION and aim.criterion in FLOORS
        return decided and rule is not None and rule.criterion == aim.criterion

    def _is_the_nearest(self, rule: Threshold, floor: float) -> bool:
        found = proposal(self.store.analysis) if 0 < rule.floor < floor else None
        return found is not None and found.floor < floor and found.value == rule.value

    def refresh(self) -> None:
        analysis = self.store.analysis
        aim, rule = analysis.scenario.aim(analysis.test), analysis.test.rule
        floored = aim.criterion in FLOORS
        self._floor_row.setVisible(floored)
        short = False
        if floored:
            self._floored.set_text(_("{metric}, at least", metric=metrics.name(aim.criterion)))
            self.floor.show_text(numbers.percent(aim.floor))
            short = not analysis[aim.criterion].value >= aim.floor - 1e-12
        lowered = floored and rule is not None and self._is_the_nearest(rule, aim.floor)
        self.note.show_text(
            _("No threshold reaches that. This one comes nearest.") if lowered else ""
        )
        if floored:
            self.accept.set_text(Phrase("Set the threshold for that"))
        else:
            self.accept.set_text(_("Set the threshold: {aim}", aim=evidence.aim(analysis, aim)))
        self.accept.setVisible(not self._taken or (short and not lowered))
