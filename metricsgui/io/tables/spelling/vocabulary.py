"""The words that tables of predictions use, in English and Spanish."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


# Words in a column's name. The weaker ones count only when no column has a stronger one.
TRUTH = _words(
    "truth true actual actually gold reference obs observed ytrue groundtruth gt verdad verdadero "
    "verdadera real referencia observado observada"
)
WEAK_TRUTH = _words(
    "label labels target class outcome y disease diagnosis status condition etiqueta objetivo "
    "clase desenlace enfermedad diagnostico estado"
)
PREDICTED = _words(
    "pred preds predicted prediction predictions predict hat yhat ypred estimate prediccion "
    "predicho predicha estimado estimada pronosticado"
)
WEAK_PREDICTED = _words("test result output prueba resultado salida")
SCORE = _words(
    "score scores prob probs proba probability probabilities p risk logit logits yscore yprob "
    "puntuacion puntaje probabilidad riesgo"
)
ROLES = TRUTH | WEAK_TRUTH | PREDICTED | SCORE
IDENTIFIER = _words("id index idx row rownames unnamed fold seed indice fila")
# Whole names, since a platelet count is no count of cases.
COUNT = _words(
    "n count counts cnt freq frequency cases n_cases num_cases n_rows row_count count_1 "
    "count_star n_break patients recuento conteo frecuencia casos cantidad pacientes"
)
# These count cases in a grouped table, and may measure something in any other.
MAYBE_COUNT = _words("size total weight weights w wt f_0 0 num number tamano peso numero")

TOTAL = _words("total totals totales grand_total total_general sum suma")

SPREADSHEET_ERRORS = _words(
    "#n/a #n/d #div/0! #¡div/0! #value! #¡valor! #ref! #¡ref! #num! #¡num! #null! #¡nulo! "
    "#name? #¿nombre?"
)
MISSING = _words(r"na n/a nan null <na> \n") | SPREADSHEET_ERRORS | {""}
# Never a number, but sometimes a class: no pain is "none", and a negative result is "-".
MAYBE_MISSING = _words("none nd n/d ? . - -- – —")

# Positive first.
PAIRS = tuple(
    tuple(pair.split("/"))
    for pair in _words(
        "1/0 1/-1 true/false verdadero/falso t/f v/f yes/no si/no y/n s/n positive/negative "
        "positivo/negativo positiva/negativa pos/neg +/- present/absent presente/ausente"
    )
)

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words_in(name: str) -> list[str]:
    """`yTrue`, `y_true` and `Y true` have the same two."""
    return [word.lower() for word in _WORD.findall(without_accents(name))]


def phrase_of(name: str) -> str:
    return " ".join(words_in(name))
