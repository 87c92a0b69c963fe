"""A report as a PDF."""

import io
import logging
from collections.abc import Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from matplotlib.font_manager import findfont
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from .plots import image_of
from .sections import Section

_MARGIN, _PADDING = 50, 14  # points
_WIDTH = A4[0] - 2 * _MARGIN - 12
_FONT = TTFont("Report", findfont("DejaVu Sans"))  # the standard fonts have few alphabets
registerFont(_FONT)

_TITLE = ParagraphStyle("title", fontName="Report", fontSize=15, leading=19, spaceAfter=8)
_HEADING = ParagraphStyle("heading", fontName="Report", fontSize=12.5, leading=16, spaceBefore=14, spaceAfter=6)
_TEXT = ParagraphStyle("text", fontName="Report", fontSize=9.5, leading=13, spaceAfter=6)
_CELL = ParagraphStyle("cell", fontName="Report", fontSize=8.5, leading=11)
_RULES = [
    ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#cccccc"),
    ("BACKGROUND", (0, 0), (-1, 0), "#eeeeee"),
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
]


def pdf_of(title: str, sections: Sequence[Section]) -> bytes:
    words = "".join([title, *(cell for each in sections for row in each.table for cell in row)])
    if lacking := sorted(letter for letter in set(words) if ord(letter) not in _FONT.face.charToGlyph):
        logging.getLogger(__name__).warning("The PDF's font lacks letters such as %s. HTML shows them.", lacking[0])
    first, *others = sections  # a long first one, if it were kept together, would leave the title alone on its page
    story = [_paragraph(title, _TITLE), *_parts(first), *(platypus.KeepTogether([*_parts(each)]) for each in others)]
    margins = dict.fromkeys(["leftMargin", "rightMargin", "topMargin", "bottomMargin"], _MARGIN)
    platypus.SimpleDocTemplate(file := io.BytesIO(), pagesize=A4, title=title, author="", **margins).build(story)
    return file.getvalue()


def _paragraph(text: str, style: Any) -> Any:
    return platypus.Paragraph(escape(text), style)


def _parts(section: Section) -> Iterator[Any]:
    if section.heading:
        yield _paragraph(section.heading, _HEADING)
    yield from (_paragraph(text, _TEXT) for text in section.paragraphs)
    if section.plot:
        across, down = section.plot.figure.get_size_inches()
        yield platypus.Image(
            io.BytesIO(image_of(section.plot.figure, "png")), 0.8 * _WIDTH, 0.8 * _WIDTH * down / across
        )
    if section.table:
        rows = [[_paragraph(cell, _CELL) for cell in row] for row in section.table]
        yield platypus.Table(rows, _column_widths(section.table), style=_RULES, repeatRows=1, hAlign="LEFT")


def _column_widths(table: Sequence[Sequence[str]]) -> list[float]:
    """Narrow columns get what they need. The wide ones share the rest, and their text wraps."""
    columns = zip(*table, strict=True)
    widths = [_PADDING + max(stringWidth(cell, "Report", _CELL.fontSize) for cell in column) for column in columns]
    room = _WIDTH
    for done, column in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[column] = min(widths[column], room / (len(widths) - done))
        room -= widths[column]
    return widths
