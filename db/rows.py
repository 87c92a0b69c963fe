"""A strategy and its tree as rows."""

from sqlalchemy import Connection, delete, insert, select

from ..games import Node
from .checksums import checksum, row_checksum
from .schema import nodes, strategies
from .strategy import Stored


def insert_tree(connection: Connection, stored: Stored) -> None:
    seal = row_checksum(stored.strategy)
    row = stored.strategy._asdict() | {"checksum": seal}
    number = connection.execute(insert(strategies), row).lastrowid
    # Plain tuples, since SQLAlchemy's work on each row would double the time of a large write.
    connection.exec_driver_sql(str(insert(nodes).compile(connection)), _node_rows(number, seal, stored.tree))


def delete_tree(connection: Connection, key: str) -> None:
    owner = select(strategies.c.id).where(strategies.c.key == key).scalar_subquery()
    connection.execute(delete(nodes).where(nodes.c.strategy_id == owner))
    connection.execute(delete(strategies).where(strategies.c.key == key))


def _node_rows(strategy_id: int, seal: int, root: Node) -> list[tuple[object, ...]]:
    """Breadth first, which is the table's own order."""
    queue, rows = [(0, seal, "", root)], list[tuple[object, ...]]()
    for number, (parent, above, feedback, node) in enumerate(queue, 1):
        figures = node.answers, node.cost, node.lost, node.late, node.weight, node.lost_weight
        fields = parent, feedback, number, node.guess, *figures, node.claim.bound, int(node.claim.optimal)
        rows.append((strategy_id, *fields, own := checksum(above, fields)))
        if node.children:
            queue += ((number, own, *branch) for branch in sorted(node.children.items()))
    return rows
