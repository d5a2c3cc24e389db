import json
import re
import shutil
from importlib import metadata

import pytest
from packaging.utils import canonicalize_name

import libraries
import notices
from bootstrap import ROOT

ENTRIES = libraries.entries()


@pytest.fixture(scope="module")
def text():
    return " ".join(notices.compose(libraries.runtime_distributions(), []).split())


@pytest.fixture
def entries(tmp_path, monkeypatch):
    """A copy that a test may spoil."""
    monkeypatch.setattr(libraries, "ENTRIES", shutil.copytree(libraries.ENTRIES, tmp_path / "e"))
    return libraries.ENTRIES


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(name, files=(), requires=()):
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        fields = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {line}" for line in requires)]
        (info / "METADATA").write_text("\n".join(fields))
        (info / "RECORD").write_text("".join(f"{file},,\n" for file in files))
        for file in files:
            (tmp_path / file).write_text(f"The words of {file}")
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_every_library_with_native_code_says_what_it_embeds():
    assert libraries.gaps(libraries.runtime_distributions()) == []


@pytest.mark.parametrize("name", sorted(ENTRIES.keys() - {"python"}))
def test_an_entry_is_for_the_pinned_version(name):
    pins = re.findall(r"(\S+)==(\S+)", (ROOT / "packaging" / "constraints.txt").read_text())
    assert ENTRIES[name].version == {canonicalize_name(key): value for key, value in pins}[name]


def test_pythons_entry_is_for_the_version_that_is_released():
    workflow = (ROOT / ".github" / "workflows" / "release.yml").read_text()
    assert re.findall(r'python-version: "(.*)"', workflow) == [ENTRIES["python"].version]


@pytest.mark.parametrize("file", ["fast.abi3.so", "libfast.so.1.2", "fast.pyd", "fast.dylib"])
def test_a_new_native_library_stops_the_build(install, file):
    install("fast", [file])
    with pytest.raises(SystemExit, match=r"embedded/fast\.toml"):
        notices.compose({"fast"}, [])


def test_a_library_of_plain_python_needs_only_its_own_licence(install):
    install("plain", ["plain.py", "plain-1.0.dist-info/LICENSE", "plain-1.0.dist-info/NOTICE"])
    text = notices.compose({"plain"}, [])
    assert "The words of plain-1.0.dist-info/LICENSE" in text
    assert "The words of plain-1.0.dist-info/NOTICE" in text


def test_a_new_version_stops_the_build(entries):
    (entries / "duckdb.toml").write_text('version = "0.1"')
    with pytest.raises(SystemExit, match=r"duckdb is now .* update packaging/embedded/duckdb"):
        notices.compose({"duckdb"}, [])


def test_requirements_are_followed_by_their_markers(install, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text('project.dependencies = ["First>=1"]')
    monkeypatch.setattr(libraries, "HERE", tmp_path / "packaging")
    others = ["old; python_version < '3'", "optional; extra == 'all'"]
    install("first", requires=["second_one; python_version > '3'", *others])
    install("second_one")
    assert libraries.runtime_distributions() == {"first", "second-one"}


def test_every_crate_in_a_wheels_sbom_is_listed():
    crates = {
        (name, component["name"])
        for name in libraries.runtime_distributions()
        for file in metadata.files(name)
        if file.match("sboms/*.cyclonedx.json")
        for component in json.loads(file.read_text("utf-8"))["components"]
        if component.get("purl", "").startswith("pkg:cargo") and component["scope"] != "excluded"
    }
    listed = {
        (name, part)
        for name, entry in ENTRIES.items()
        for components in entry.licences.values()
        for part in components
    }
    assert ("python-calamine", "quick-xml") in crates
    assert crates - listed == set()


def test_every_licence_has_its_text_and_every_text_a_use():
    used = {licence for entry in ENTRIES.values() for licence in entry.licences}
    qts_and_debians = {"LGPL-3.0", "GPL-3.0", "GPL-2.0"}
    assert {path.stem for path in libraries.TEXTS.iterdir()} == used | qts_and_debians


@pytest.mark.parametrize(
    ("component", "terms"),
    [
        ("FreeType", "The FreeType Project LICENSE"),
        ("HarfBuzz", "without written agreement and without license or royalty fees"),
        ("libpng", "This Copyright notice may not be removed"),
        ("libjpeg-turbo", "based in part on the work of the Independent JPEG Group"),
        ("PCRE2", "3. Neither the name"),
        ("RE2", "3. Neither the name"),
        ("Snappy", "3. Neither the name"),
        ("Apache Thrift", "Apache License Version 2.0"),
        ("Mbed TLS", "Apache License Version 2.0"),
        ("quick-xml", "Permission is hereby granted, free of charge"),
        ("Cephes", "3. Neither the name"),
        ("libmpdec", "2. Redistributions in binary form"),
    ],
)
def test_a_component_stands_above_its_terms(text, component, terms):
    sections = [part for part in text.split("=" * 79) if f"* {component}, in " in part]
    assert any(terms in section for section in sections)


def test_qt_is_passed_on_under_the_lgpl_whatever_its_wheel_holds(install, entries):
    install("shiboken6", ["shiboken6-1.0.dist-info/LicenseRef-Qt-Commercial.txt"])
    (entries / "shiboken6.toml").write_text('version = "1.0"')
    text = notices.compose({"shiboken6"}, [])
    assert "Qt-Commercial" not in text
    assert text.count("GNU LESSER GENERAL PUBLIC LICENSE") == 1
