"""Simulated tables with known roles, among distracting features: read right, asked or misread?

usage: python benchmarks/roles.py [TABLES]

Where a table raises a question, a user who knows its roles replies, and the result must be right.
"""

import csv
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import metrics

from metricsgui.io.tables.load import load_scenario, recipe_of
from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError

WORDS = {
    "en": {
        "truth": "y_true,label,target,actual,Ground truth,class,y_test,true_label,diagnosis,obs",
        "subject": "churn,is_fraud,Survived,spam,default,malignant,Renewed",
        "calls": "y_pred,prediction,predicted,Predicted label,pred,scored.class,predicted_{}",
        "score": "y_prob,score,probability,pred_proba,risk,xgb_score,{}_probability,P({}=1)",
        "pairs": "0/1,no/yes,False/True,Negative/Positive",
        "flag": "smoker,verified,marital_status,is_real_estate,status,home_test,has_label",
        "small": "Pclass,N,children,frequency,visits,size,accounts_real,class_of_service",
        "measure": "age,CreditScore,Quality Score,risk_factor,platelet_count,P,weight_kg",
        "share": "utilisation,quality_score,p_value,humidity,risk_ratio",
        "id": "id,,patient_id,No.,Unnamed: 0,Obs",
        "parts": "split,train,test",
        "others": "sample_weight,model,n,fold",
        "classes": "cat,dog,fox,owl",
    },
    "es": {
        "truth": "real,diagnóstico,etiqueta,clase,valor_real,objetivo,Clase real,enfermedad",
        "subject": "impago,fraude,abandono,devuelto,sobrevive,maligno",
        "calls": "predicción,predicho,Clase predicha,pred,{}_predicho,estimado",
        "score": "puntuación,probabilidad,prob,riesgo,prob_{},puntaje_modelo",
        "pairs": "0/1,no/sí,Negativo/Positivo,falso/verdadero",
        "flag": "fumador,estado_civil,sector_real,estado,prueba_previa,cuenta_actual",
        "small": "hijos,N,frecuencia,cantidad,cuentas_sectorReal,clase_social,pacientes",
        "measure": "edad,saldo_actual,puntuación crediticia,riesgo_país,recuento_plaquetas",
        "share": "humedad,puntuación_calidad,ocupación,tasa_real",
        "id": "id,N°,Nº,fila,",
        "parts": "conjunto,entrenamiento,prueba",
        "others": "ponderación,modelo,casos,pliegue",
        "classes": "gato,perro,zorro,búho",
    },
}
SHAPES = ("score", "calls", "both", "confidence", "pycaret", "classes", "logits", "two")
SHAPES += ("grouped", "many")
TWISTS = "", "", "", "", "weights", "split", "stacked", "folds"


@dataclass
class Made:
    shape: str
    columns: dict = field(default_factory=dict)
    known: dict = field(default_factory=dict)  # the fields of a request that say it all
    features: set = field(default_factory=set)
    areas: list = field(default_factory=list)  # of each test
    accuracy: float | None = None  # of the first


def make(seed):
    random = np.random.default_rng(seed)
    language, shape = ("en", "es")[seed % 2], SHAPES[seed // 2 % len(SHAPES)]
    words = {kind: text.split(",") for kind, text in WORDS[language].items()}

    def pick(kind):
        return str(random.choice(words[kind]))

    rows = int(random.choice([24, 60, 200, 600]))
    truth = random.random(rows) < random.uniform(0.2, 0.6)
    truth[:4] = True, False, True, False
    labels, subject = np.array(pick("pairs").split("/")), pick("subject")
    names = {kind: pick(kind).format(subject) for kind in ("calls", "score")}
    names["truth"] = subject if random.random() < 0.35 else pick("truth")
    made = Made(shape)
    if shape == "many":
        _many_classes(made, random, names, words["classes"], rows)
    elif shape == "grouped":
        counts = random.integers(1, 400, 4)
        cells = labels[[1, 1, 0, 0]], labels[[1, 0, 1, 0]], counts
        keys = names["truth"], names["calls"], words["others"][2]
        made.columns = dict(zip(keys, cells, strict=True))
        made.known = {"truth": keys[0], "predicted": (keys[1],), "count": keys[2]}
        made.accuracy = counts[[0, 3]].sum() / counts.sum()
        return made, language
    else:
        _two_classes(made, random, names, labels, truth, words)
    _distract(made, random, pick, labels, np.resize(truth, len(made.columns[made.known["truth"]])))
    return made, language


def _two_classes(made, random, names, labels, truth, words):
    shape, rows = made.shape, len(truth)
    twist = random.choice(TWISTS) if shape in ("score", "both") else ""

    def model(skill):
        logits = (random.normal(size=rows) + skill * (truth - 0.5)).round(3) + 0.0005
        return logits, (1 / (1 + np.exp(-logits))).round(6)

    logits, risk = model(random.uniform(1, 3))
    called = risk >= (random.choice([0.3, 0.5]) if shape in ("both", "calls") else 0.5)
    calls, sure = labels[called.astype(int)], np.maximum(risk, 1 - risk).round(6)
    no, yes = labels
    form = str(random.choice(["P ({t}={c})", "confidence({c})", "prob_{c}", ".pred_{c}"]))
    scores = {
        "calls": {},
        "confidence": {str(random.choice(["confidence", "prediction_score", "score"])): sure},
        "pycaret": {"Score": sure},
        "classes": {
            form.format(t=names["truth"], c=c): p for c, p in ((no, 1 - risk), (yes, risk))
        },
        "logits": {
            "logit_0": (base := random.normal(size=rows).round(2)),
            "logit_1": base + logits,
        },
        "two": {"score_a": risk, "score_b": model(1)[1]},
    }.get(shape, {names["score"]: risk})
    answers = {} if shape in ("score", "logits", "two") else {names["calls"]: calls}
    answers = {"Label": calls} if shape == "pycaret" else answers
    true = "Bought" if shape == "pycaret" and names["truth"] == "label" else names["truth"]
    made.columns = {true: labels[truth.astype(int)], **answers, **scores}
    made.known = {"truth": true, "scores": tuple(scores), "predicted": tuple(answers)}
    weights, kept, others = None, np.ones(rows, bool), words["others"]
    risks = [*scores.values()] if shape == "two" else [risk] if scores else []
    if twist == "weights":
        made.columns[others[0]] = weights = random.uniform(0.2, 9, rows).round(2)
        made.known["weight"] = others[0]
    elif twist == "split":
        column, training, testing = words["parts"]
        kept = np.arange(rows) < rows // 2
        made.columns[column] = np.where(kept, testing, training)
        made.known["where"] = (f"{column}={testing}",)
    elif twist == "folds":
        made.columns[others[3]] = np.arange(rows) % 5
    elif twist == "stacked" and not answers:
        risks.append(model(1)[1])
        made.columns = {true: np.tile(made.columns[true], 2), names["score"]: np.concatenate(risks)}
        made.columns[others[1]] = np.repeat(["forest", "linear"], rows)
        made.known["models"] = others[1]
    area = partial(metrics.roc_auc_score, truth[kept], sample_weight=weights)
    made.areas = [area(each[kept]) for each in risks]
    if answers:
        made.accuracy = metrics.accuracy_score(truth[kept], called[kept], sample_weight=weights)


def _many_classes(made, random, names, classes, rows):
    classes, truth = np.array(classes), np.arange(rows) % len(classes)
    powers = np.exp(random.normal(size=(rows, len(classes))) + 2 * np.eye(len(classes))[truth])
    shares = (powers / powers.sum(axis=1, keepdims=True)).round(5)
    kind = random.integers(3)
    answers = {} if kind == 0 else {names["calls"]: classes[shares.argmax(axis=1)]}
    scores = {} if kind == 1 else {f"prob_{c}": shares[:, i] for i, c in enumerate(classes)}
    made.columns = {names["truth"]: classes[truth], **answers, **scores}
    made.known = {"truth": names["truth"], "scores": tuple(scores), "predicted": tuple(answers)}
    made.accuracy = metrics.accuracy_score(truth, shares.argmax(axis=1))


def _distract(made, random, pick, labels, truth):
    """Half of the features go with the truth, as those that a model was given do."""
    rows, features = len(truth), {}
    for kind in random.choice(["flag", "small", "measure", "share"], random.integers(6)):
        signal = random.normal(size=rows) + truth * random.choice([0, 1])
        features[pick(kind)] = {
            "flag": (labels if random.random() < 0.5 else np.array([0, 1]))[(signal > 0.3) * 1],
            "small": (signal * 1.5 + 2).clip(0, 6).astype(int),
            "measure": (signal * 15 + 90).round(int(random.integers(2))),
            "share": (1 / (1 + np.exp(-signal))).round(3),
        }[kind]
    if random.random() < 0.2:
        features["Tot Obs"] = np.full(rows, rows)
    taken = {name.lower() for name in made.columns}
    features = {name: v for name, v in features.items() if name.lower() not in taken}
    made.features = set(features)
    last = made.shape == "pycaret" or random.random() < 0.7
    made.columns = features | made.columns if last else made.columns | features
    name = pick("id")
    if random.random() < 0.5 and name.lower() not in taken:
        made.columns = {name: np.arange(rows) + random.integers(2), **made.columns}


def write(made, language, path):
    def cell(value):
        text = f"{value:.10g}" if isinstance(value, float) else str(value)
        return text.replace(".", ",") if language == "es" else text

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=";" if language == "es" else ",")
        writer.writerow(made.columns)
        writer.writerows(map(cell, row) for row in zip(*made.columns.values(), strict=True))


def _reply(question, made):
    """What a user who knows the roles says. If no reply says it, they name the columns."""

    def is_true(changes):
        if "unused" in changes:
            return changes["unused"][-1] in made.features
        said = ((value, made.known.get(name, ())) for name, value in changes.items())
        return all(set(np.atleast_1d(a)) == set(np.atleast_1d(b)) for a, b in said)

    right = [reply.changes for reply in question.replies if is_true(reply.changes)]
    return right[0] if right else made.known


def is_right(scenario, made):
    table = scenario.multiclass
    if made.shape == "many":
        accuracy = table and table.counts.trace() / table.counts.sum()
        same_scores = table and len(table.scores) == len(made.known["scores"])
        return bool(same_scores and np.isclose(accuracy, made.accuracy))
    if table or recipe_of(scenario).request.truth != made.known["truth"]:
        return False
    areas = [test.scores.roc_auc for test in scenario.tests if test.scores]
    cells = scenario.test.measured[0]
    accuracy = (cells.tp + cells.tn) / sum(cells[:4])
    return (
        len(scenario.tests) == max(1, len(made.areas))
        and len(areas) == len(made.areas)
        and np.allclose(areas, made.areas)
        and (made.accuracy is None or np.isclose(accuracy, made.accuracy))
    )


def outcome(seed, folder):
    made, language = make(seed)
    path, request = Path(folder, f"{seed}.csv"), Request()
    write(made, language, path)
    for questions in range(8):
        try:
            scenario = load_scenario(path, request)
        except Question as question:
            request = replace(request, **_reply(question, made))
        except InputError:
            return "refused"
        else:
            return "misread" if not is_right(scenario, made) else "asked" if questions else "right"
    return "asked for ever"


def main(tables=600):
    with tempfile.TemporaryDirectory() as folder:
        outcomes = [outcome(seed, folder) for seed in range(tables)]
    for name, count in Counter(outcomes).most_common():
        print(f"{name:<16}{count:>5}{count / tables:>8.1%}")
    wrong = [seed for seed, found in enumerate(outcomes) if found not in ("right", "asked")]
    print(f"Misread, refused or unsettled: {wrong or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
