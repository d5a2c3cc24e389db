import doctest
import re
import shlex
from pathlib import Path

import pytest

import translations
from metricsgui import model
from metricsgui.cli import main
from metricsgui.io.lessons.reader import shipped
from metricsgui.text.language import LANGUAGES, set_language
from metricsgui.view.shell.help import anchor_of

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
SPANISH = ("ensenar.md", "inicio-rapido.md")
FOR_DEVELOPERS = ("architecture.md", "benchmarks.md")


def text(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", text(name), re.DOTALL)


def leads_somewhere(folder, link):
    name, _hash, anchor = link.partition("#")
    if not anchor or not (folder / name).exists():
        return (folder / name).exists()
    headings = re.findall(r"^#+ (.*)", (folder / name).read_text("utf-8"), re.MULTILINE)
    return anchor in map(anchor_of, headings)


@pytest.mark.parametrize("name", ["python.md", "model.md"])
def test_the_python_examples_give_what_they_show(name):
    page = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert page.attempted > 10 and page.failed == doctest.testmod(model).failed == 0


@pytest.mark.parametrize("name", ["teaching.md", "ensenar.md", "study.md"])
def test_the_commands_of_a_job_write_their_files(name, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    Path("study.csv").write_text(*blocks("study.md", "csv"))
    (commands,) = blocks(name, "sh")
    for _program, *arguments in map(shlex.split, commands.splitlines()):
        assert main(arguments) == 0 and Path(arguments[-1]).stat().st_size > 1000


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_links_and_pictures_exist(page):
    links = re.findall(r"\]\(([^): ]+)\)", page.read_text("utf-8"))
    links = [page.name + link if link.startswith("#") else link for link in links]
    assert [link for link in links if not leads_somewhere(page.parent, link)] == []


def test_words_in_bold_are_those_of_the_window():
    entries = list(translations.entries())
    unknown = []
    for name in (page.name for page in MANUAL if page.name not in FOR_DEVELOPERS):
        spanish = name in SPANISH
        set_language("es" if spanish else "en")
        known = {entry[2 if spanish else 1].replace("&", "") for entry in entries}
        known |= {*LANGUAGES.values(), *(lesson.title for lesson in shipped())}
        for path in re.findall(r"\*\*(.+?)\*\*", " ".join(text(name).split())):
            unknown += [(name, words) for words in path.split(" → ") if words not in known]
    assert unknown == []


def test_every_metric_and_option_is_documented(capsys):
    assert [m for m in model.METRICS if f"`{m}`" not in text("metrics.md")] == []
    for command in ([], ["report"]):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
    options = set(re.findall(r"--[a-z-]+[a-z]", capsys.readouterr().out)) - {"--help", "--version"}
    assert [option for option in options if option not in text("command-line.md")] == []
