"""Results that are neither positive nor negative, in English and Spanish."""

import re
from collections.abc import Collection

from metricsgui.io.tables.spelling import labels, vocabulary

_NEITHER = re.compile(
    r"(result(ado)? |test |prueba |sample |muestra )?("
    r"invalid[oa]?|(not|no) valid[oa]?|void|nul[oa]|anulad[oa]|error|failed|fallid[oa]"
    r"|indeterminate|indeterminad[oa]|undetermined|indet|ind|inv"
    r"|inconclusive|inconclus[oa]|no concluyente|inconcluyente|unresolved"
    r"|equivocal|equivoc[oa]|doubtful|dudos[oa]|uncertain|inciert[oa]|unclear|ambiguous|ambigu[oa]"
    r"|borderline|limitrofe|gr[ae]y zone|zona gris"
    r"|(un|not |non |no )(interpretable|readable|evaluable|assessable|valorable|diagnostic[oa]?)"
    r"|ilegible|insufficient|insuficiente|qns|inadequate|inadecuad[oa]"
    r"|unsatisfactory|insatisfactori[oa]|contaminated|contaminad[oa]|no result|sin resultado"
    r")( result| test| sample)?"
)
_NOT_KNOWN = re.compile(
    r"unknown|desconocid[oa]|missing|perdid[oa]|pending|pendiente|no data|sin datos?|no consta"
    r"|not (done|tested|performed|available)|no (realizad[oa]|disponible)"
)


def is_invalid(label: str) -> bool:
    """The test was done, and gave no answer."""
    return bool(_NEITHER.fullmatch(vocabulary.phrase_of(labels.unprefixed(label))))


def is_unknown(label: str) -> bool:
    """The test was not done, or its result was lost."""
    return bool(_NOT_KNOWN.fullmatch(vocabulary.phrase_of(labels.unprefixed(label))))


def decided(written: Collection[str]) -> set[str]:
    """Those that may name a class or a call."""
    absent = labels.missing_among(written)
    return {label for label in written if not (is_invalid(label) or is_unknown(label))} - absent
