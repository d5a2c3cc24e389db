"""Results that are neither positive nor negative, in English and Spanish."""

import re
from collections.abc import Collection

from metricsgui.io.tables.spelling import labels, vocabulary

_OF_WHAT = r"(result(ado)? |test |prueba |sample |muestra )?({})( result| test| sample)?"
_NEITHER = re.compile(
    _OF_WHAT.format(
        r"invalid[oa]?|(not|no) valid[oa]?|indeterminate|indeterminad[oa]|undetermined|indet"
        r"|inconclusive|inconclus[oa]|no concluyente|inconcluyente|equivocal|equivoc[oa]|dudos[oa]"
        r"|(un|not |non |no )(interpretable|readable|evaluable|assessable|valorable"
        r"|diagnostic[oa]?)|qns|no result|sin resultado"
    )
)
# These also name real classes: a borderline tumour, or the error among a log's messages.
_PERHAPS_NEITHER = re.compile(
    _OF_WHAT.format(
        r"void|nul[oa]|anulad[oa]|error|fail(ed|ure)?|fallid[oa]|ind|inv|unresolved|doubtful"
        r"|uncertain|inciert[oa]|unclear|ambiguous|ambigu[oa]|borderline|limitrofe|gr[ae]y zone"
        r"|zona gris|ilegible|insufficient|insuficiente|inadequate|inadecuad[oa]|unsatisfactory"
        r"|insatisfactori[oa]|contaminated|contaminad[oa]|inhibited|inhibid[oa]|ha?emolysed"
        r"|hemolyzed|hemolizad[oa]|clotted|coagulad[oa]"
    )
)
_NOT_KNOWN = re.compile(
    r"unknown|desconocid[oa]|missing|perdid[oa]|pending|pendiente|no data|sin datos?|no consta"
    r"|not (done|tested|performed|available)|no (realizad[oa]|disponible)"
)


def is_invalid(label: str) -> bool:
    """The test was done, and gave no answer."""
    return is_surely_invalid(label) or _says(_PERHAPS_NEITHER, label)


def is_surely_invalid(label: str) -> bool:
    return _says(_NEITHER, label)


def is_unknown(label: str) -> bool:
    """The test was not done, or its result was lost."""
    return label.lower() in ("?", "n/d", "n.d.", "s/d") or _says(_NOT_KNOWN, label)


def _says(words: re.Pattern[str], label: str) -> bool:
    return bool(words.fullmatch(vocabulary.phrase_of(labels.unprefixed(label))))


def decided(written: Collection[str]) -> set[str]:
    """Those that may name a class or a call."""
    answers = {label for label in written if not (is_invalid(label) or is_unknown(label))}
    return answers - labels.missing_among(answers)
