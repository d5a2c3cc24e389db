"""The language in force, and translation into it."""

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from metricsgui.model.base.messages import InputError, Notice, Phrase, well_formed
from metricsgui.paths import RESOURCES
from metricsgui.text import class_forms
from metricsgui.text.direction import contained

LANGUAGES = {"en": "English", "es": "Español"}
# A value may be a sentence or a list of ours. A longer one is a name, which would bury the rest.
_LONGEST_VALUE, _SHORTENED = 1500, 60

_language = "en"
_for_now: ContextVar[str] = ContextVar("language")


def set_language(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _for_now.get(_language)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """In this block and this thread only."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    catalogue = gettext.NullTranslations()
    for path in sorted((RESOURCES / "translations" / code).glob("*.mo")):
        with path.open("rb") as file:
            catalogue.add_fallback(gettext.GNUTranslations(file))
    return catalogue


@cache
def _translate(code: str, english: str) -> str:
    return _catalogue(code).gettext(str(english))


def _(english: str, /, **values: object) -> str:
    """Translate, then fill in the `{placeholders}`. Values are never read as templates."""
    template = _translate(_for_now.get(_language), english)
    return filled(template, values) if values else template


def filled(template: str, values: Mapping[str, object]) -> str:
    """One that is already translated."""
    return template.format(**{name: _in_a_sentence(value) for name, value in values.items()})


def _in_a_sentence(value: object) -> object:
    if not isinstance(value, str):
        return value
    return _Name(say(value if len(value) <= _LONGEST_VALUE else f"{value[:_SHORTENED]}…"))


class _Name(str):
    """A template, in either language, may ask for one of a class's forms."""

    def __format__(self, spec: str) -> str:
        if spec not in class_forms.SPECS:
            return str.__format__(self, spec)
        form = str(forms_of(self)[class_forms.SPECS.index(spec)])
        return _(form).format(name=self)


def forms_of(name: str) -> class_forms.Forms:
    """By the name as it is shown, so that a lesson's or a user's "Sick" is ours too."""
    return _known_forms(language()).get(say(name), class_forms.QUOTED)


@cache
def _known_forms(code: str) -> dict[str, class_forms.Forms]:
    return {_translate(code, name): forms for name, forms in class_forms.KNOWN.items()}


def ngettext(singular: str, plural: str, count: float, /, **values: object) -> str:
    """Both languages use the singular for one and the plural otherwise."""
    return _(singular if count == 1 else plural, **values)


def say(text: str) -> str:
    """Our own phrases in the language in force; the user's text, fit to stand in a sentence."""
    if isinstance(text, Phrase):
        return _translate(_for_now.get(_language), text)
    return text if text.isascii() else contained(well_formed(text))


def explain(message: InputError | Notice) -> str:
    return _(message.template, **message.values)
