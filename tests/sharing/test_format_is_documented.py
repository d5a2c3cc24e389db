"""The manual names every key that a document can hold."""

import re
from pathlib import Path

from metricsgui.io.document import evidence, schema, source
from metricsgui.io.document.codecs import Codec

MANUAL = Path(__file__).parents[2] / "docs" / "sharing.md"


def test_every_key_is_in_the_manual():
    named = set(
        re.findall(r"`(\w+)`", MANUAL.read_text("utf-8").split("## The document format")[1])
    )
    parts = [each for module in (evidence, schema, source) for each in vars(module).values()]
    keys = {key for part in parts if isinstance(part, Codec) for key in part.fields}
    assert len(keys) > 60 and keys - named == set()
