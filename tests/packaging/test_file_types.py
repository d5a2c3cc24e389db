import plistlib
import shutil
import subprocess
import sys
import zipfile

import pytest

import file_types
from bootstrap import ROOT

TOOLS = ("update-mime-database", "update-desktop-database", "desktop-file-validate")
needs_a_desktops_tools = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, TOOLS)), reason="needs freedesktop's tools"
)
MIME_TYPES = {
    "mgui": "application/x-metricsgui-document",
    "lesson": "application/x-metricsgui-lesson",
}
ASK_QT = """
import sys
from PySide6.QtCore import QMimeDatabase
print(QMimeDatabase().mimeTypeForFile(sys.argv[1]).name())
"""


@pytest.mark.parametrize(("suffix", "role"), [("mgui", "Editor"), ("lesson", "Viewer")])
def test_macos_can_go_from_a_suffix_to_the_app(suffix, role):
    info = plistlib.loads(plistlib.dumps(file_types.for_macos()))
    tags = {"public.filename-extension": [suffix], "public.mime-type": [MIME_TYPES[suffix]]}
    [kind] = [
        kind
        for kind in info["UTExportedTypeDeclarations"]
        if kind["UTTypeTagSpecification"] == tags
    ]
    # macOS ignores a file type that does not descend from public.data.
    assert {"public.data", "public.plain-text"} & set(kind["UTTypeConformsTo"])
    [claim] = [
        claim
        for claim in info["CFBundleDocumentTypes"]
        if claim["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]
    ]
    assert (claim["CFBundleTypeRole"], claim["LSHandlerRank"]) == (role, "Owner")


@pytest.fixture
def home(tmp_path):
    """One in which add-to-menu.sh has run."""
    folder = shutil.copytree(ROOT / "packaging" / "linux", tmp_path / "my stick")
    shutil.copy(ROOT / "resources" / "icons" / "metricsgui.png", folder)
    environment = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    subprocess.run([folder / "add-to-menu.sh"], env=environment, check=True)
    return tmp_path


@needs_a_desktops_tools
@pytest.mark.parametrize("suffix", MIME_TYPES)
def test_a_linux_desktop_can_go_from_a_file_to_the_app(home, suffix):
    file = home / f"clase.{suffix}"
    if suffix == "mgui":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("document.json", "{}")
    else:
        file.write_text("title.en: A lesson")
    ask = [sys.executable, "-c", ASK_QT, file]
    kind = subprocess.check_output(ask, env={"HOME": str(home)}, text=True).strip()
    assert kind == MIME_TYPES[suffix]
    openers = (home / ".local/share/applications/mimeinfo.cache").read_text()
    assert f"{kind}=metricsgui.desktop;" in openers


@needs_a_desktops_tools
def test_the_menu_entry_is_valid(home):
    entry = home / ".local/share/applications/metricsgui.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry], text=True) == ""
