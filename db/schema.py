"""The tables. A change here needs a new FORMAT_VERSION and a migration."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

word_lists = Table(
    "word_lists",
    metadata,
    Column("id", Text, primary_key=True),  # the SHA-256 of `words`
    Column("words", Text, nullable=False),  # sorted, a word a line
)

strategies = Table(
    "strategies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("max_guesses", Integer, nullable=False),
    Column("objective", Text, nullable=False),
    Column("length", Integer),
    Column("fixed_opener", Boolean, nullable=False),
    Column("answers_id", ForeignKey(word_lists.c.id), nullable=False),
    Column("guesses_id", ForeignKey(word_lists.c.id), nullable=False),
    Column("answers", Integer, nullable=False),
    Column("guesses", Integer, nullable=False),
    Column("opener", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("worst", Integer, nullable=False),
    Column("lower_bound", Integer, nullable=False),
    Column("optimal", Boolean, nullable=False),
    Column("opener_bound", Integer, nullable=False),
    Column("opener_optimal", Boolean, nullable=False),
    Column("openers_left", Integer, nullable=False),
    Column("fold", Text, nullable=False),
    Column("weights_id", Text, nullable=False),  # in `word_lists`, with a number a line; or empty
    Column("weight", Integer, nullable=False),
    Column("lost_weight", Integer, nullable=False),
    Column("long_opening", Text, nullable=False),
    Column("worst_bound", Integer, nullable=False),
    Column("proof_version", Integer, nullable=False),
    Column("long_tiles", Text, nullable=False),
    Column("checksum", Integer, nullable=False),
)

# Keyed by the way in, so that each move of a game is one lookup.
nodes = Table(
    "nodes",
    metadata,
    Column("strategy_id", ForeignKey(strategies.c.id), primary_key=True),
    Column("parent", Integer, primary_key=True),  # 0 for the root
    Column("feedback", Text, primary_key=True),  # to the parent's guess; empty for the root
    Column("id", Integer, nullable=False),  # from 1, and always above its parent's
    Column("guess", Text, nullable=False),
    Column("answers", Integer, nullable=False),
    Column("cost", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("late", Integer, nullable=False),
    Column("weight", Integer, nullable=False),
    Column("lost_weight", Integer, nullable=False),
    Column("lower_bound", Integer, nullable=False),
    Column("optimal", Boolean, nullable=False),
    Column("checksum", Integer, nullable=False),
    sqlite_with_rowid=False,
)

names = Table(
    "names",
    metadata,
    Column("name", Text, primary_key=True),
    Column("key", Text, nullable=False),
)

dates = Table(
    "dates",
    metadata,
    Column("key", Text, primary_key=True),
    Column("built", Text, nullable=False),  # when the strategy was last stored, in ISO 8601 and UTC
)

# A game's best openers, each with the figures of its tree's root.
rankings = Table(
    "rankings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)

# An unfinished search, which may not have stored a strategy yet.
progress = Table(
    "progress",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)
