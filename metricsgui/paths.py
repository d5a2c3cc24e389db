"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel or a bundle carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
DOCS = _ROOT / "docs"
