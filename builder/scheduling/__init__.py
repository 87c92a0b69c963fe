"""What is searched next. A fault here may cost time, but cannot make a claim.

`options` has the rule. `stages`, `queue` and `forks` have the options at each step, and `tasks` what they come to.
"""
