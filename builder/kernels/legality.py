"""Which guesses stay legal after a guess.

Later guesses must have the traits that the answer shared with it, and under KEEPS_SAME_TRAITS lack its others.
"""

from ...jit.compiler import entry_point, inlined, kernel, wide
from ...jit.pointers import Array, Pointer, start_of
from .state import KEEPS_SAME_TRAITS, Position, Search, Table, add, has, traits_at


@inlined
def apply_trait(legality: int, holders: Pointer, blocks: int, shared: bool, legal: Pointer) -> bool:
    """Drop what one of the guess's traits rules out of `legal`, and tell whether anything went."""
    dropped = 0
    if shared or legality == KEEPS_SAME_TRAITS:
        flip = -1 if shared else 0
        for block in range(blocks):
            illegal = legal[block] & (holders[block] ^ flip)
            legal[block] ^= illegal
            dropped |= illegal
    return dropped != 0


@kernel
def restrict(search: Search, table: Table, position: Position, column: int, legal: Pointer) -> Position:
    """The position of a group that `column` left, with its legal set written to `legal`."""
    low, high, answer = position.key_low, position.key_high, wide(table.rows.own[position.rows[0]])
    blocks, played = table.columns.blocks, traits_at(search.traits, table.columns, column)
    for block in range(blocks):
        legal[block] = position.legal[block]
    for slot in range(2 * search.traits.tiles):
        trait = played[slot]
        holders = table.columns.holders + trait * table.columns.span
        # A trait that changes nothing stays out of the key, so that more keys match.
        if apply_trait(search.traits.legality, holders, blocks, has(holders, answer), legal):
            low ^= search.memo.trait_keys[2 * trait]
            high ^= search.memo.trait_keys[2 * trait + 1]
    return Position(position.rows, position.size, position.turns, legal, low, high, position.profile, position.points)


@entry_point
def keep_legal(legality: int, traits_played: Array, holders: Array, answer: int, legal: Array) -> None:
    """Reduce the set `legal` to what may follow guesses with those traits, given the answer."""
    for trait in traits_played:
        having = start_of(holders) + trait * holders.shape[1]
        apply_trait(legality, having, len(legal), has(having, answer), start_of(legal))


@entry_point
def mark_holders(traits: Array, holders: Array) -> None:
    """Add each column to the set of each of its traits."""
    for column in range(traits.shape[0]):
        for slot in range(traits.shape[1]):
            add(start_of(holders) + traits[column, slot] * holders.shape[1], column)
