"""The side panel: which metric to use, and why."""

from metricsgui.model.advice import Caution
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.choosing.proposals import accepted
from metricsgui.text import advice, evidence, rivals
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.view.panel import Panel
from metricsgui.view.panels.notes import Notes
from metricsgui.view.panels.offer import Offer
from metricsgui.view.panels.questions import Questions
from metricsgui.view.panels.recommendation import Recommendation
from metricsgui.view.panels.requirements import RequirementsLine
from metricsgui.view.panels.rivals import Rivals
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph, fine_print, heading
from metricsgui.view.widgets.layouts import Card, column, holder, scrolling


class AdvicePanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("advice")
        self.notes = Notes(store)
        self.requirements = RequirementsLine(store)
        self.requirements.hide()
        self.scope = Paragraph(scale=painting.SMALL, wash="grid")
        self.questions = Questions(store)
        self.contrast = Paragraph(wash="accent_wash")
        self.leave = Button(
            Phrase("Back to my numbers"), lambda: self.rivals.leave_case(), Look.LINK
        )
        self.warnings = Paragraph(wash="caution_wash")
        self.flip = Button(Phrase("Flip the scores' direction"), self._flip, Look.LINK)
        self.better = Button(
            Phrase("Use a better threshold"),
            lambda: store.edit(accepted(store.scenario)),
            Look.LINK,
        )
        self.recommendation = Recommendation(store)
        self._verdict = column()  # filled once there are tests to compare
        self.winner: Panel | None = None
        self.offer = Offer(store)
        self.swap = Button("", store.swap_classes, Look.LINK)
        self.why = Paragraph()
        self.asides = fine_print()
        self.rivals = Rivals(store)
        self.path = Button(
            Phrase("See the decision path"), lambda: store.arrange(page="path"), Look.LINK
        )
        self.choices = Button(
            Phrase("What would each choose?"),
            lambda: store.arrange(page="decide", decide="beliefs"),
            Look.LINK,
        )
        self._reasons = holder(
            column(self.why, self.asides, 6, self.rivals, self.choices, spacing=2)
        )
        parts = (
            self.scope,
            self.requirements,
            self.notes,
            self.questions,
            self.contrast,
            self.leave,
            self.warnings,
            self.flip,
            self.better,
        )
        body = column(
            *parts,
            self.recommendation,
            self._verdict,
            self.offer,
            self.swap,
            self._reasons,
            None,
            spacing=6,
        )
        card = Card(
            heading(Phrase("Which metric should I use?")),
            (scrolling(body), 1),
            self.path,
            spacing=4,
        )
        card.rows.setContentsMargins(10, 10, 2, 10)  # the scroll bar is the right margin
        self.setLayout(column(card))

    def _flip(self) -> None:
        self.store.flip_scores(self.store.scenario.active)

    def _show_winner(self, wanted: bool) -> None:
        if wanted and self.winner is None:
            from metricsgui.view.pages.compare.winner_line import WinnerLine

            self.winner = WinnerLine(self.store)
            self._verdict.addWidget(self.winner)
        if self.winner:
            self.winner.setVisible(wanted)

    def refresh(self) -> None:
        analysis, open_book = self.store.analysis, not self.masked
        chosen, scenario = analysis.advice, analysis.scenario
        self.notes.setVisible(bool(scenario.source_of(scenario.test).notes))
        self.requirements.setVisible(open_book and bool(scenario.requirements))
        self.scope.show_text(evidence.against_the_rest(analysis))
        rival = self.rivals.misleading
        self.contrast.show_text(rivals.contrast(analysis, rival) if rival and open_book else "")
        self.leave.setVisible(self.rivals.away)

        # What undermines the recommendation leads; what only qualifies it follows the reason.
        grave = [kind for kind in chosen.cautions if kind.grave and open_book]
        self.warnings.show_text("\n".join(advice.caution(analysis, kind) for kind in grave))
        said_on_page = self.store.layout.page == "compare"
        self._show_winner(open_book and len(scenario.tests) > 1 and not said_on_page)
        self.offer.setVisible(open_book and self.offer.applies)
        self.better.setVisible(Caution.THRESHOLD_AT_FAULT in grave)
        self.flip.setVisible(Caution.REVERSED_SCORES in grave)
        self.swap.setVisible(chosen.swapped and open_book and scenario.multiclass is None)
        if chosen.swapped:
            self.swap.set_text(_("Make “{name}” the positive class", name=scenario.negative))
        self._reasons.setVisible(open_book)
        self.why.set_text(advice.why(analysis))
        asides = [advice.reading(chosen.reading, advice.side(analysis).scenario.positive)]
        asides += [advice.caution(analysis, kind) for kind in chosen.cautions if not kind.grave]
        self.asides.show_text(joined(*asides))
