"""What the advice asks, and what it assumes until it is told."""

from metricsgui.model import Analysis, Priority
from metricsgui.model.advice import Rule
from metricsgui.model.base.messages import Phrase
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.scenario import Question, Use
from metricsgui.text.language import _, say
from metricsgui.text.numbers import percent

USES = {
    Use.DECISION: Phrase("Decision"),
    Use.RANKING: Phrase("Ranking"),
    Use.RISK: Phrase("Risk"),
}

PRIORITIES = {
    Priority.NONE: Phrase("Neither is worse"),
    Priority.CATCH_ALL: Phrase("Missing a case"),
    Priority.TRUST_POSITIVES: Phrase("Believing a false positive"),
    Priority.SPARE_NEGATIVES: Phrase("Flagging an innocent"),
}

# The question that leads to each rule, in the order they are asked.
QUESTIONS = {
    Rule.RISK: Phrase("Is the probability itself acted on?"),
    Rule.COSTS: Phrase("Do you know both costs and the prevalence?"),
    Rule.CATCH_ALL: Phrase("Is missing a case the worse mistake?"),
    Rule.TRUST_POSITIVES: Phrase("Must a positive result be trustworthy?"),
    Rule.SPARE_NEGATIVES: Phrase("Must no innocent be flagged?"),
    Rule.UNKNOWN_PREVALENCE: Phrase("Is the prevalence unknown, or does it vary?"),
    Rule.RARE_POSITIVES: Phrase("Is the prevalence 15 % or less?"),
    Rule.RARE_NEGATIVES: Phrase("Is the prevalence 85 % or more?"),
}

PRACTICE = Phrase(
    "These are rules of thumb. Many statisticians prefer MCC, and a clinical risk model is "
    "usually judged by AUC, calibration and net benefit together."
)


def assumption(analysis: Analysis, question: Question) -> str:
    if question is Question.USE:
        scenario = analysis.scenario
        if any(scenario.use(test) is not Use.RANKING for test in scenario.tests):
            return _(
                "Assumed: the scores of “{name}” are a ranking, since it was given no threshold.",
                name=say(analysis.test.name),
            )
        return _("Assumed: the scores are a ranking, since no threshold was given.")
    if question is Question.PRIORITY:
        rule = analysis.test.rule
        if rule and rule.settled and rule.criterion in FLOORS:
            return _(
                "The recommended metric assumes that neither mistake is worse. Your target "
                "suggests that one is: say which, and the recommendation will follow."
            )
        return _("Assumed: neither mistake is worse than the other.")
    if not analysis.prevalence_known:
        return _("Assumed: the prevalence is unknown, since none was given.")
    return _(
        "Assumed: the sample's prevalence, {share}, holds where the test is used. In a "
        "case-control study it does not.",
        share=percent(analysis.prevalence),
    )
