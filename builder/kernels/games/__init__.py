"""Each game's feedback in bulk, as integer codes. A game's module has `write_codes`, and maybe `traits_of`.

A code means the same feedback whatever the guess. Letters and codes share one unsigned type with more than two
bits for each letter of the longest word. Guesses are rows of letters. Secrets are columns, padded to a multiple of
`SECRETS`, under a first row that holds their lengths.
"""

SECRETS = 32  # worked on at once
SCRATCH_ITEMS = 33 * 33 * SECRETS  # a distance table for the longest words, with its gutters
