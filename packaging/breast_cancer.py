"""Write resources/examples/breast_cancer.csv: two models' cross-validated predictions.

usage: python packaging/breast_cancer.py

Every probability comes from a model that never saw that case. Needs scikit-learn.
"""

import csv
from pathlib import Path

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

OUTPUT = Path(__file__).resolve().parent.parent / "resources" / "examples" / "breast_cancer.csv"
MODELS = {
    "logistic_regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "naive_bayes": GaussianNB(),
}


def main() -> None:
    data = load_breast_cancer()
    diagnosis = data.target_names[data.target]
    malignant = diagnosis == "malignant"
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    columns = [
        cross_val_predict(model, data.data, malignant, cv=folds, method="predict_proba")[:, 1]
        for model in MODELS.values()
    ]
    OUTPUT.parent.mkdir(exist_ok=True)
    with OUTPUT.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["diagnosis", *(f"{name}_score" for name in MODELS)])
        for label, *scores in zip(diagnosis, *columns, strict=True):
            writer.writerow([label, *(f"{score:.9g}" for score in scores)])


if __name__ == "__main__":
    main()
