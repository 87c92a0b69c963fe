"""A self-contained page of tables and plots about a strategy."""

from .page import Report, make_report

__all__ = ["Report", "make_report"]
