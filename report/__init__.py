"""Tables and plots about a strategy, as a self-contained page or a PDF."""

from .content import make_report
from .document import Report

__all__ = ["Report", "make_report"]
