"""Wordle's colours, and what hard mode demands."""

GREEN, YELLOW, GREY = "g", "y", "b"


def colours(guess: str, secret: str) -> str:
    """A letter for each tile. Greens use up the secret's letters first, then yellows from the left."""
    spare = [hidden for letter, hidden in zip(guess, secret, strict=True) if letter != hidden]
    tiles = ""
    for letter, hidden in zip(guess, secret, strict=True):
        if letter == hidden:
            tiles += GREEN
        elif letter in spare:
            spare.remove(letter)
            tiles += YELLOW
        else:
            tiles += GREY
    return tiles


def uses_hints(word: str, earlier: str, tiles: str) -> bool:
    """Whether greens stay put, and each revealed letter is reused as often as it was revealed."""
    revealed = ""
    for letter, old, tile in zip(word, earlier, tiles, strict=True):
        if tile != GREY:
            revealed += old
            if (tile == GREEN and letter != old) or word.count(old) < revealed.count(old):
                return False
    return True
