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
    "predicho predicha estimado estimada pronosticado scored predicciones"
)
WEAK_PREDICTED = _words("test result output decision prueba resultado salida")
SCORE = _words(
    "score scores prob probs proba probability probabilities p risk logit logits yscore yprob "
    "puntuacion puntaje probabilidad riesgo"
)
ROLES = TRUTH | WEAK_TRUTH | PREDICTED | SCORE
# What a test is usually checked against.
STANDARD = _words(
    "biopsy histology histopathology pathology culture autopsy biopsia histologia patologia "
    "cultivo autopsia"
)
# These name the truth in one table, and a feature or a first opinion in the next.
VAGUE_TRUTH = _words("status condition diagnosis estado diagnostico")
CONFIDENCE = _words("confidence conf certainty confianza certeza")
PROBABILITY = CONFIDENCE | _words(
    "prob probs proba probas probability probabilities p pr yprob phat posterior softmax sigmoid "
    "propensity probabilidad probabilidades"
)
LOGIT = _words("logit logits logodds logprob logprobs")
ANY_SCORE = SCORE | PROBABILITY | LOGIT | _words("yproba decision")
ANSWER = PREDICTED | ANY_SCORE
# A model's raw output, or just as well a feature.
OUTPUT = _words("margin distance output raw odds activation margen distancia salida")
# They say nothing of what a column is about.
FILLER = _words(
    "the of is value values val ground standard final raw mean function oof cv valor de del la el "
    "es patron oro estandar name"
)
MODEL = _words(
    "model models modelo modelos classifier clasificador algorithm algorithms algoritmo algo "
    "estimator learner wflow workflow"
)
METHOD = _words("method metodo")  # a model's, or a payment's
MODEL_NAMES = _words(
    "old new base baseline champion challenger viejo antiguo nuevo logistic logistica "
    "regression regresion logreg lr glm linear lasso ridge lda qda tree arbol dt cart random "
    "forest bosque rf xgb xgboost gbm gb lgb lgbm lightgbm catboost boost boosting gradient svm "
    "svc knn naive bayes nb nn mlp net neural cnn lstm bert resnet ensemble"
)
RIGHT_OR_WRONG = _words(
    "correct incorrect match matches hit error wrong misclassified changed agrees correcto "
    "correcta acierto fallo"
)
UNITS = _words("mg ug ng pg g kg ml dl l mmol umol nmol pmol iu ui miu mm cm mmhg od ms hz")
IDENTIFIER = _words(
    "id ids uid uuid key index idx row rownames unnamed seed inst indice fila nhc folio"
)
CASE = _words("case patient subject sample image file filename caso paciente sujeto muestra")
# Whole names, since a site's name or a customer's type is nobody's.
PERSON = _words(
    "name full_name first_name last_name surname email e_mail mrn ssn person participant student "
    "user username customer nombre nombre_completo apellido apellidos correo dni persona "
    "participante alumno usuario cliente"
)

NAMES_A_CASE = IDENTIFIER | CASE
# Whole names, since a platelet count is no count of cases.
COUNT = _words(
    "count counts cnt n_cases num_cases n_rows row_count count_1 count_star n_break recuento conteo"
)
# These count cases in a grouped table, and may measure something in any other.
LIKELY_COUNT = _words("n freq frequency cases patients frecuencia casos cantidad pacientes")
# "n_patients" and "número de casos" are a word of each.
HOW_MANY = _words("n num number count total numero nro cantidad")
COUNTED = _words("cases patients rows records samples obs casos pacientes filas registros muestras")
MAYBE_COUNT = _words("size total weight weights w wt f_0 0 num number tamano peso numero")
WEIGHT = _words("weight weights w wt wts wgt peso pesos")
# One of these beside a word for weight, or one of the next alone, means sampling weights.
SAMPLING = _words(
    "sample sampling survey case instance row obs design final class ip inverse muestral muestreo"
)
SAMPLING_WEIGHT = _words(
    "ipw iptw ipcw pweight pw sampleweight ponderacion ponderador expansion fexp"
)
BODY = _words("height bmi talla altura estatura imc")
SPLIT = _words("split partition subset is_train is_test is_valid train training particion")
FOLD = _words("fold folds kfold resample pliegue")
# Values of a column, and so is "Fold01".
TRAINING = _words("train training trn fit entrenamiento entreno derivation derivacion")
HELD_OUT = _words(
    "test testing tst holdout val valid validation dev eval evaluation oot prueba validacion"
)

TOTAL = _words("total totals totales grand_total total_general sum suma")
# Typed under a table beside their values. No class is likely to be called so.
FIGURES = _words(
    "accuracy precision recall sensitivity specificity auc roc_auc f_1_score exactitud "
    "sensibilidad especificidad"
)
SUMMARY = FIGURES | _words(
    "mean average median sd std standard_deviation iqr min max minimum maximum media promedio "
    "mediana desviacion_tipica desviacion_estandar minimo maximo"
)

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


def says(name: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_in(name))


def phrase_of(name: str) -> str:
    return " ".join(words_in(name))
