"""A report as one web page, with no scripts and nothing to fetch."""

import base64
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from metricsgui import __version__
from metricsgui.io.reports.captions import captioned
from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import as_html, as_html_text
from metricsgui.text.blocks import Section
from metricsgui.text.language import _, language, say

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
html { background: #f2f4f7; color: #1a2130; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: 2rem auto; padding: 2.5rem 3rem; background: #fff;
  border: 1px solid #d5dae3; border-radius: 10px; overflow-wrap: break-word; }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 0; }
h2 { font-size: 1.2rem; color: #5b3fc4; margin: 2.2rem 0 .7rem; padding-bottom: .25rem;
  border-bottom: 1px solid #d5dae3; }
h3 { font-size: 1rem; margin: 1.2rem 0 .2rem; }
p { margin: .5rem 0; }
.byline { color: #556073; }
.table { overflow-x: auto; margin: .4rem 0 1rem; }
table { border-collapse: collapse; width: 100%; font-size: .92rem;
  font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .7rem; vertical-align: top; }
th { border-bottom: 2px solid #1a2130; vertical-align: bottom; }
td { border-bottom: 1px solid #d5dae3; }
td[align=right] { white-space: nowrap; }
.plots { display: flex; flex-wrap: wrap; gap: 1rem 2%; }
.plots img { width: 49%; align-self: start; }
.plots img.wide { width: auto; max-width: 100%; margin-right: 2%; }
@media screen and (max-width: 44rem) {
  body { margin: 0; padding: 1rem; border: 0; }
  .plots img { width: 100%; }
}
@page { margin: 18mm; }
@media print {
  html { background: none; font-size: 10pt; }
  body { max-width: none; margin: 0; padding: 0; border: 0; }
  h2, h3 { break-after: avoid; }
  tr, img { break-inside: avoid; }
  .table { overflow: visible; }
}
"""


class Picture(NamedTuple):
    description: str
    svg: bytes
    wide: bool = False


def render(report: Report, pictures: Sequence[Picture] = ()) -> bytes:
    return page(report, report.sections(), pictures)


def page(report: Report, sections: Sequence[Section], pictures: Sequence[Picture]) -> bytes:
    plots = f'<div class="plots">{"".join(map(_image, pictures))}</div>' if pictures else ""
    return f"""<!DOCTYPE html>
<html lang="{language()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{as_html_text(title(report))}</title>
<style>{_STYLE}</style>
</head>
<body>
{body(report, sections, plots)}
</body>
</html>
""".encode()


def title(report: Report) -> str:
    source = say(report.analysis.scenario.source.title)
    return _("Performance report: {source}", source=source) if source else _("Performance report")


def body(report: Report, sections: Sequence[Section], plots: str) -> str:
    """In the little HTML that Qt also reads. `plots` is markup, and follows the metrics."""
    byline = _("Made with metricsgui {version} on {day}", version=__version__, day=date.today())
    parts = ["\n".join(_section(section)) for section in sections]
    if plots:
        after = (n for n, section in enumerate(sections, 1) if section.title == _("Metrics"))
        parts.insert(next(after, len(parts)), f"{_tag('h2', _('Plots'))}\n{plots}")
    return "\n".join([_tag("h1", title(report)), _tag("p", byline, ' class="byline"'), *parts])


def _section(section: Section) -> Iterator[str]:
    if section.blocks:
        yield _tag("h2", section.title)
    for caption, block in captioned(section):
        if caption:
            yield _tag("h3", caption)
        yield (
            _tag("p", block)
            if isinstance(block, str)
            else f'<div class="table">{as_html(block)}</div>'
        )


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{as_html_text(text)}</{name}>"


def _image(picture: Picture) -> str:
    # As an image, a drawing keeps its ids and styles to itself.
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.svg).decode()}"
    wide = ' class="wide"' if picture.wide else ""
    return f'<img{wide} alt="{as_html_text(picture.description)}" src="{source}">\n'
