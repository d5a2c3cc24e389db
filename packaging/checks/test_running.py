"""The wheel and the bundle each do the app's real work."""

import re
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import duckdb
import numpy
import openpyxl
import pandas
import pyreadstat
import pytest
from PIL import Image
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from bootstrap import ROOT
from metricsgui import __version__

LIVER_SCAN = ("--tp", "231", "--fn", "27", "--fp", "32", "--tn", "54")  # Altman and Bland, 1994
COUNTS = {"tp": 413, "fn": 87, "fp": 159, "tn": 741}
ROWS = [
    *[("dañado", 0.9)] * COUNTS["tp"],
    *[("dañado", 0.3)] * COUNTS["fn"],
    *[("sano", 0.7)] * COUNTS["fp"],
    *[("sano", 0.1)] * COUNTS["tn"],
]
COLUMNS = ("--truth", "estado", "--score", "riesgo", "--positive", "dañado", "--threshold", "0.5")


def write_csv(path):
    """As a Spanish Excel saves it."""
    lines = [f"{truth};{score}".replace(".", ",") for truth, score in ROWS]
    path.write_text("\n".join(["estado;riesgo", *lines]), "cp1252")


def write_workbook(path):
    book = openpyxl.Workbook()
    for row in [("estado", "riesgo"), *ROWS]:
        book.active.append(row)
    book.save(path)


def write_parquet(path):
    values = ", ".join(f"('{truth}', {score}::DOUBLE)" for truth, score in ROWS)
    duckdb.sql(f"FROM (VALUES {values}) AS t(estado, riesgo)").write_parquet(str(path))


def write_arff(path):
    header = ["@relation r", "@attribute estado {dañado,sano}", "@attribute riesgo real", "@data"]
    path.write_text("\n".join([*header, *(f"{truth},{score}" for truth, score in ROWS)]), "utf-8")


FRAME = pandas.DataFrame(ROWS, columns=["estado", "riesgo"])
WRITERS = {
    "csv": write_csv,
    "xlsx": write_workbook,
    "parquet": write_parquet,
    "sav": lambda path: pyreadstat.write_sav(FRAME, str(path)),  # read with nanoarrow too
    "dta": lambda path: pyreadstat.write_dta(FRAME, str(path)),
    "jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "json": FRAME.to_json,
    "feather": FRAME.to_feather,
    "npz": lambda path: numpy.savez(path, **{name: FRAME[name].tolist() for name in FRAME}),
    "arff": write_arff,
}


def text_from(*command):
    if sys.platform != "linux" and not shutil.which(command[0]):
        pytest.skip(f"the file was written, but {command[0]} is needed to read it")
    one_thread = {"OMP_THREAD_LIMIT": "1"}
    words = subprocess.check_output(command, executable=shutil.which(command[0]), env=one_thread)
    return " ".join(words.decode().split())


@pytest.fixture
def window_text(program, display, output):
    """Opens the window with these arguments, and reads its picture."""

    def read(*arguments):
        path = output / "ventana.png"
        program.run(*arguments, "--screenshot", path, display=display)
        with Image.open(path) as picture:
            large = picture.convert("L").resize((2 * picture.width, 2 * picture.height))
        large.save(output / "large.png")
        return text_from("tesseract", output / "large.png", "-", "--psm", "11")

    return read


def test_it_has_our_version(program):
    assert program.run("--version").stdout.split() == ["metricsgui", __version__]


@pytest.mark.parametrize(
    "folder",
    [
        "resources/translations",
        "resources/lessons",
        "resources/examples",
        "resources/icons",
        "docs",
    ],
)
def test_it_has_every_shipped_file(program, folder):
    def files(root):
        found = (root / folder).rglob("*")
        return {path.relative_to(root): path.read_bytes() for path in found if path.is_file()}

    assert files(ROOT)
    assert files(program.package) == files(ROOT)


def test_the_window_opens_in_spanish(window_text):
    text = window_text(*LIVER_SCAN, "--lang", "es")
    assert "Matriz de confusi" in text
    assert "89,5" in text  # the sensitivity, with a decimal comma


@pytest.mark.parametrize("kind", WRITERS)
def test_it_reads_a_table(program, output, kind):
    path = output / f"año [1].{kind}"
    WRITERS[kind](path)
    report = program.json(path, *COLUMNS)
    assert report["matrix"] == COUNTS
    area = roc_auc_score([truth == "dañado" for truth, _ in ROWS], [score for _, score in ROWS])
    assert report["metrics"]["roc_auc"]["value"] == pytest.approx(area)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet", "sav"])
def test_the_window_shows_a_table(window_text, output, kind):
    path = output / f"año.{kind}"
    WRITERS[kind](path)
    assert "82.6" in window_text(path, *COLUMNS, "--lang", "en")  # 413 of 500


def test_the_window_plays_a_lesson(program, window_text):
    lesson = min((program.package / "resources" / "lessons").glob("*.lesson"))
    title = r"\[step\].*?title\.es: ([A-Za-z ]{8,})"  # up to an accent, which the OCR would drop
    first_step = re.search(title, lesson.read_text("utf-8"), re.DOTALL)
    assert first_step[1] in window_text(lesson, "--lang", "es")


def test_it_gives_an_exact_interval(program):
    metrics = program.json(*LIVER_SCAN, "--interval", "exact")["metrics"]
    expected = binomtest(231, 258).proportion_ci(method="exact")
    assert metrics["sensitivity"]["interval"] == pytest.approx(list(expected))


def test_it_writes_a_pdf_with_no_display(program, output):
    path = output / "informe.pdf"
    options = ("--prevalence", "50%", "--lang", "es", "--format", "pdf", "--output", path)
    program.run("report", *LIVER_SCAN, *options)
    text = text_from("pdftotext", "-enc", "UTF-8", path, "-")
    assert "Sensibilidad" in text
    assert "70,6" in text or "0,706" in text  # the precision at that prevalence


def test_it_writes_for_word(program, output):
    path = output / "report.docx"
    program.run("report", "--tp", "40", "--fn", "5", "--fp", "4", "--tn", "51", "--output", path)
    with zipfile.ZipFile(path) as archive:
        assert b"40/45" in archive.read("word/document.xml")


def test_it_writes_homework_for_word_and_moodle(program, output):
    for name in ("tarea.docx", "tarea.xml"):
        program.run("worksheet", "--count", "3", "--topics", "rates", "--output", output / name)
    with zipfile.ZipFile(output / "tarea-key.docx") as archive:
        assert b"ensitivity" in archive.read("word/document.xml")
    questions = ElementTree.parse(output / "tarea.xml").findall("question")
    assert sum(each.get("type") != "category" for each in questions) == 3


def test_it_explains_bad_input(program, output):
    assert "no-such.csv" in program.run("report", output / "no-such.csv", status=2).stderr
