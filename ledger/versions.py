"""Which saved claims are still believed.

A claim names the oldest rules that it rests on. If a rule proves faulty, raise `PROOF_VERSION`, and say in `is_trusted`
which older claims it may have touched. Their trees stay, and the claims are withdrawn.
"""

PROOF_VERSION = 3


def is_trusted(version: int, *, weighted: bool, deadline_is_past_the_limit: bool) -> bool:
    """Before version 3, a search that left guesses out could give a floor, up to that of a guess which cannot win.

    Only play that starts with an answer costs less. With equal weights that play tells all others apart at once, or
    has no further turn that counts, so it needs none of the guesses that were left out.
    """
    if version in (1, 2):
        return not weighted and not deadline_is_past_the_limit
    return version == PROOF_VERSION
