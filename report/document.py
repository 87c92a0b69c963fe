"""A report, and the forms that it can take."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jinja2

from ..solver.hosting.guests import AgentFault
from .plots import image_of
from .sections import Section


@dataclass
class Report:
    title: str
    sections: list[Section]
    faults: list[AgentFault]  # of the agents that failed

    def images(self, form: str) -> dict[str, bytes]:
        """Each plot by name, as `svg`, `png` or `pdf`."""
        return {each.plot.name: image_of(each.plot.figure, form) for each in self.sections if each.plot}

    @cached_property
    def plots(self) -> dict[str, str]:
        """As SVG."""
        return {name: image.decode() for name, image in self.images("svg").items()}

    @cached_property
    def html(self) -> str:
        templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
        return templates.get_template("page.html").render(report=self)

    def pdf(self) -> bytes:
        from .pdf import pdf_of

        return pdf_of(self.title, self.sections)
