"""Each story's words. Its cases come in plurals, since there are always ten or more."""

from typing import NamedTuple

from metricsgui.model.base.messages import Phrase


class Words(NamedTuple):
    setting: Phrase
    cases: Phrase
    are_positive: Phrase  # ends "Of 1,000 cases, 40…"
    stakes: str = ""  # for choosing a metric


PRICES = Phrase("Each missed case costs €{cost_fn}, and each false alarm €{cost_fp}.")
# Not that they cost the same, or accuracy would be the right answer.
_UNPRICED = Phrase("Both mistakes matter, and nobody knows what each costs.")
_PATIENTS, _PEOPLE = Phrase("patients"), Phrase("people")
# fmt: off
WORDS = {
    "sepsis": Words(
        Phrase("A hospital monitor warns of sepsis."), _PATIENTS, Phrase("have sepsis"),
        Phrase("A needless warning takes a nurse five minutes. Untreated sepsis kills in hours.")),
    "baggage": Words(
        Phrase("An airport scanner flags dangerous bags."), Phrase("bags"), Phrase("are dangerous"),
        Phrase("A flagged bag is just opened and checked. The rest go straight onto the plane.")),
    "spam": Words(
        Phrase("A filter deletes spam."), Phrase("emails"), Phrase("are spam"),
        Phrase("Nobody minds a little spam, but whatever is deleted had better be spam.")),
    "search": Words(
        Phrase("A search tool picks out the articles that are relevant to a topic."),
        Phrase("articles"), Phrase("are relevant"),
        Phrase("Readers want only a few, but expect each one it shows to be worth reading.")),
    "doping": Words(
        Phrase("A laboratory tests athletes for doping."), Phrase("athletes"), Phrase("have doped"),
        Phrase("Each clean athlete must be all but certain to pass, even if some cheats do too.")),
    "essays": Words(
        Phrase("A program flags copied essays."), Phrase("essays"), Phrase("are copied"),
        Phrase("The school promises honest students that almost none of them will be accused.")),
    "malaria": Words(
        Phrase("A rapid kit tests for malaria."), _PEOPLE, Phrase("have malaria"),
        Phrase("It will be sold in many countries, some with far more malaria than others.")),
    "vines": Words(
        Phrase("A drone looks for sick vines."), Phrase("vines"), Phrase("are diseased"),
        Phrase("Nobody knows what share will be sick in the vineyards that buy it.")),
    "fraud": Words(
        Phrase("A bank screens card payments for fraud."),
        Phrase("payments"), Phrase("are fraudulent"), PRICES),
    "welds": Words(
        Phrase("A factory X-rays its welds to find the faulty ones."),
        Phrase("welds"), Phrase("are faulty"), PRICES),
    "clinic": Words(
        Phrase("A clinic tests its patients for an infection."),
        _PATIENTS, Phrase("have the infection"), _UNPRICED),
    "camera": Words(
        Phrase("A camera in a forest picks out the photos with an animal in them."),
        Phrase("photos"), Phrase("show an animal"), _UNPRICED),
    "reviews": Words(
        Phrase("A program finds the complaints among a shop's reviews."),
        Phrase("reviews"), Phrase("are complaints"), _UNPRICED),
    "mammogram": Words(
        Phrase("A programme screens women for breast cancer."),
        Phrase("women"), Phrase("have cancer")),
    "bowel": Words(
        Phrase("A stool test looks for polyps in the colon."), _PEOPLE, Phrase("have polyps")),
    "throat": Words(
        Phrase("A rapid swab tests children with a sore throat for streptococcus."),
        Phrase("children"), Phrase("have the infection")),
    "heart": Words(
        Phrase("An emergency department tests patients with chest pain for a heart attack."),
        _PATIENTS, Phrase("are having a heart attack")),
    "diabetes": Words(
        Phrase("A health centre screens adults for diabetes."), _PEOPLE, Phrase("have diabetes")),
    "ankle": Words(
        Phrase("A doctor uses ultrasound to look for fractures in injured ankles."),
        _PATIENTS, Phrase("have a fracture")),
}
# fmt: on
