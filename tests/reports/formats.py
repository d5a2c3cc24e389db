"""A report in each format, read back as a stranger's program would."""

import base64
import csv
import html
import io
import json
import re
import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import pytest

from metricsgui.io.reports import csv_report, json_report, plain_text
from metricsgui.view.export.report import render

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="reads PDF with Poppler")
PRINTED = ["text", "html", pytest.param("pdf", marks=needs_poppler)]


def as_json(report):
    return json.loads(json_report.render(report), parse_constant=pytest.fail)


def csv_lines(content):
    text = content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=text[len("section")]))


def as_csv(report):
    return csv_lines(csv_report.render(report))


def squeezed(text):
    """With one space for any, and without ligatures or isolates."""
    return " ".join(re.sub("[\u2068\u2069]", "", unicodedata.normalize("NFKC", text)).split())


def pdf_lines(content):
    """In the order in which they were drawn, which is a table's cell by cell."""
    found = subprocess.run(["pdftotext", "-raw", "-", "-"], input=content, capture_output=True)
    return found.stdout.decode().splitlines()


def printed(report, kind):
    """The report's words in reading order. A figure in a web page gives its title in brackets."""
    if kind == "text":
        return squeezed(re.sub("(?m)^=+$", "", plain_text.render(report)))
    if kind == "pdf":
        lines = pdf_lines(render(report, kind))
        return squeezed(" ".join(x for x in lines if not re.search(r"Page \d+ of \d+$", x)))
    body = render(report, kind).decode().partition("<body>")[2]
    body = re.sub(r'<img[^>]* src="[^,]*,([^"]*)">', _drawing_title, body)
    return squeezed(html.unescape(re.sub("<[^>]*>", " ", body)))


def _drawing_title(image):
    return f"[{ElementTree.fromstring(base64.b64decode(image[1])).findtext('{*}title')}]"
