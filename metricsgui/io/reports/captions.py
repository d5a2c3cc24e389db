"""Tells a table's caption from the paragraphs around it."""

from collections.abc import Iterator

from metricsgui.text.blocks import Section, Table


def captioned(section: Section) -> Iterator[tuple[str, str | Table]]:
    """Each block with its caption: the words just before a table, unless they are a sentence."""
    caption = ""
    for block, following in zip(section.blocks, [*section.blocks[1:], ""], strict=False):
        if isinstance(block, str) and isinstance(following, Table) and not block.endswith("."):
            caption = block
        else:
            yield caption, block
            caption = ""
