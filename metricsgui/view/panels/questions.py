"""What the advice needs to know."""

from functools import partial

from PySide6.QtWidgets import QWidget

from metricsgui.model import Priority
from metricsgui.model.advice import Rule
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.edits import with_assumptions_accepted, with_use
from metricsgui.model.scenario import Question, Use
from metricsgui.text.advice import PRIORITIES, USES, assumption
from metricsgui.text.language import _, say
from metricsgui.text.teaching.glossary import explained
from metricsgui.view.panel import Panel
from metricsgui.view.panels.costs import COST_NAMES, show_costs, with_typed
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import tip, worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.dashes import Dashes
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, caption
from metricsgui.view.widgets.layouts import column, holder, row
from metricsgui.view.widgets.segments import Segments

_KNOWN = Phrase("Prevalence known?")
_USE = Phrase("Used as")
_USES_EXPLAINED = Phrase(
    "Decision: yes or no, at a settled threshold. Ranking: the threshold is still open. "
    "Risk: the probability itself is acted on."
)
_COSTS = Phrase("Costs known?")
_WORSE = Phrase("Which mistake is worse?")
_ASKED = {Question.USE: _USE, Question.PREVALENCE: _KNOWN, Question.PRIORITY: _WORSE}


def _yes_or_no(question: Phrase, explanation: Phrase) -> Segments:
    return worded(
        Segments({True: Phrase("Yes"), False: Phrase("No")}, question), toolTip=explanation
    )


class Questions(Panel):
    still_in = tuple(Drag)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("questions")
        self._awaits_costs = False
        self.known = _yes_or_no(
            _KNOWN,
            Phrase("Do you know how common the positive class is where the test will be used?"),
        )
        self.use = worded(Segments(USES, _USE), toolTip=_USES_EXPLAINED)
        self.costed = _yes_or_no(
            _COSTS, Phrase("Can you say what each kind of mistake costs, in any one unit?")
        )
        self.priority = Choice(PRIORITIES, _WORSE)
        self.costs = {
            key: Field(name, partial(self._type_cost, key), 5.7) for key, name in COST_NAMES.items()
        }
        for field in self.costs.values():
            field.setPlaceholderText("1")
        self.problem = Problem(*self.costs.values())
        self.accept = Button(Phrase("Accept"), self._accept, Look.LINK)
        self._assumptions = holder(
            row((caption(Phrase("Dashed answers are assumed.")), 1), self.accept)
        )
        self.weigh = Button(Phrase("Help me…"), self._weigh, Look.LINK)
        worded(self.weigh, toolTip=Phrase("Help me weigh the mistakes"))
        assumable: dict[QWidget, Question] = {
            self.use.buttons[Use.RANKING]: Question.USE,
            **dict.fromkeys(self.known.buttons.values(), Question.PREVALENCE),
            self.priority: Question.PRIORITY,
        }
        self.dashes = {control: (Dashes(control), asked) for control, asked in assumable.items()}
        self.use.chosen.connect(lambda use: store.edit_slowly(partial(with_use, use=use)))
        self.known.chosen.connect(self._answer_known)
        self.costed.chosen.connect(self._answer_costed)
        store.opening.connect(self._stop_awaiting)
        self.priority.chosen.connect(self._answer_priority)
        cost_rows = [
            row(12, (caption(COST_NAMES[key]), 1), field) for key, field in self.costs.items()
        ]
        self._cost_rows = holder(column(*cost_rows, self.problem, spacing=3))
        self._cost_rows.hide()
        asked = (_USE, self.use), (_KNOWN, self.known), (_COSTS, self.costed)
        rows = [row((Label(question), 1), answer) for question, answer in asked]
        self._worse = holder(column(row((Label(_WORSE), 1), self.weigh), self.priority, spacing=3))
        last = self._worse, self._assumptions
        self.setLayout(column(*rows, self._cost_rows, *last, spacing=3))

    def _answer_known(self, known: bool) -> None:
        self.store.answer(prevalence_known=known)
        if known and not self.store.analysis.prevalence_known:
            self.store.tell(_("Rates say nothing of the prevalence: type it beside its slider."))
            self.refresh()

    def _answer_costed(self, known: bool) -> None:
        """Yes is no cost yet: the advice waits for one to be typed."""
        self._awaits_costs = known
        if not known:
            self.store.answer(costs=None)
        self.refresh()
        if self._awaits_costs:
            self.costs["fn"].setFocus()

    def _stop_awaiting(self) -> None:
        self._awaits_costs = False

    def _answer_priority(self, priority: Priority) -> None:
        scenario = self.store.scenario
        self.store.answer(
            priority=priority, floor=scenario.floor if priority is scenario.priority else None
        )

    def _weigh(self) -> None:
        from metricsgui.view.pages.decide.beliefs.dialog import weigh_mistakes

        weigh_mistakes(self, self.store)

    def _accept(self) -> None:
        self.store.edit(with_assumptions_accepted(self.store.analysis))

    def _type_cost(self, key: str, text: str) -> None:
        self.store.answer(costs=with_typed(self.store.scenario.costs, key, text))

    def refresh(self) -> None:
        analysis, scenario = self.store.analysis, self.store.scenario
        self.use.set_value(analysis.advice.use)
        self.use.buttons[Use.RISK].setVisible(scenario.test.could_be_risks)
        self.known.set_value(analysis.prevalence_known)
        if scenario.costs:
            self._stop_awaiting()
        costed = self._awaits_costs or scenario.costs is not None
        self.costed.set_value(costed)
        self.priority.set_value(scenario.priority)
        # The costs have answered it, and “neither” would contradict them.
        by_costs = analysis.advice.rule is Rule.COSTS and scenario.priority is Priority.NONE
        self._worse.setVisible(not by_costs)
        self._cost_rows.setVisible(costed)
        show_costs(self.costs, scenario.costs)
        self._mark_assumptions()

    def _mark_assumptions(self) -> None:
        analysis = self.store.analysis
        assumed = analysis.advice.assumed
        self._assumptions.setVisible(bool(assumed))
        unchosen = self.known.buttons[not analysis.prevalence_known]
        for control, (dashes, question) in self.dashes.items():
            marked = question in assumed and control is not unchosen
            words = assumption(analysis, question) if marked else ""
            if words != control.accessibleDescription():
                control.setAccessibleDescription(words)
                control.setToolTip(tip(words and explained(words, say(_ASKED[question]))))
                dashes.setVisible(marked)
