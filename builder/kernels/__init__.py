"""Compiled code: the two feedback rules in bulk, and the search over a table of feedback ids."""
