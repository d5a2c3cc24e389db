"""The product's own words, marked so that the text layer can translate them when shown."""


class Phrase(str):
    """English text of ours. A plain `str` is the user's text, and is never translated."""

    __slots__ = ()


class InputError(ValueError):
    """Input that cannot be used. `str()` is English; `text.language.explain` translates it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values
