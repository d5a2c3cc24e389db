"""How a class is spoken of in a sentence: `{name:cases}`, `{name:is}` and `{name:are}`."""

from typing import NamedTuple

from metricsgui.model.base.messages import Phrase


class Forms(NamedTuple):
    cases: str  # after a number over one, or a plural article. Masculine, in Spanish
    singular: str
    plural: str
    people: bool = True


SPECS = ("cases", "is", "are")
# A name that we do not know is only ever quoted, which is grammatical whatever it is.
QUOTED = Forms(
    Phrase("cases of “{name}”"),
    Phrase("is in the class “{name}”"),
    Phrase("are in the class “{name}”"),
    people=False,
)
# fmt: off
KNOWN = {
    Phrase("Positive"): Forms(
        Phrase("real positives"), Phrase("is really positive"), Phrase("are really positive"),
        people=False),
    Phrase("Negative"): Forms(
        Phrase("real negatives"), Phrase("is really negative"), Phrase("are really negative"),
        people=False),
    Phrase("The rest"): Forms(
        Phrase("cases of the other classes"), Phrase("is in another class"),
        Phrase("are in the other classes"), people=False),
    Phrase("Sick"): Forms(Phrase("sick people"), Phrase("is sick"), Phrase("are sick")),
    Phrase("Healthy"): Forms(Phrase("healthy people"), Phrase("is healthy"), Phrase("are healthy")),
    Phrase("Cancer"): Forms(Phrase("cancer cases"), Phrase("has cancer"), Phrase("have cancer")),
    Phrase("No cancer"): Forms(
        Phrase("people without cancer"), Phrase("has no cancer"), Phrase("have no cancer")),
    Phrase("Infected"): Forms(
        Phrase("infected people"), Phrase("is infected"), Phrase("are infected")),
    Phrase("Not infected"): Forms(
        Phrase("uninfected people"), Phrase("is not infected"), Phrase("are not infected")),
    Phrase("Diabetic"): Forms(
        Phrase("people with diabetes"), Phrase("has diabetes"), Phrase("have diabetes")),
    Phrase("Heart disease"): Forms(
        Phrase("people with heart disease"), Phrase("has heart disease"),
        Phrase("have heart disease")),
    Phrase("No heart disease"): Forms(
        Phrase("people without heart disease"), Phrase("has no heart disease"),
        Phrase("have no heart disease")),
    Phrase("Malignant"): Forms(
        Phrase("malignant cases"), Phrase("is malignant"), Phrase("are malignant"), people=False),
    Phrase("Benign"): Forms(
        Phrase("benign cases"), Phrase("is benign"), Phrase("are benign"), people=False),
    Phrase("Spam"): Forms(
        Phrase("spam messages"), Phrase("is spam"), Phrase("are spam"), people=False),
    Phrase("Real mail"): Forms(
        Phrase("real messages"), Phrase("is real mail"), Phrase("are real mail"), people=False),
    Phrase("Drugged"): Forms(Phrase("drugged people"), Phrase("is drugged"), Phrase("are drugged")),
    Phrase("Sober"): Forms(Phrase("sober people"), Phrase("is sober"), Phrase("are sober")),
}
# fmt: on
