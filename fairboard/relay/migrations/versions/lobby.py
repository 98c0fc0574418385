"""The lobby: its referee's key, nodes, members, queues, matches and results."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "lobby"
down_revision = "rooms"


def upgrade() -> None:
    referee = op.create_table(
        "referee",
        Column("secret", LargeBinary, primary_key=True),
    )
    op.bulk_insert(referee, [{"secret": secrets.token_bytes(32)}])
    op.create_table(
        "nodes",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("seen_at", BigInteger, nullable=False),
    )
    op.create_table(
        "members",
        Column("id", Integer, primary_key=True),
        Column("key", LargeBinary),
        Column("name", Text),
        Column("shape", Text),
        Column("spelling", Text),
        Column("creator", LargeBinary),
        Column("joined_at", BigInteger, nullable=False),
        Column("banned", Boolean, nullable=False),
        Column("aborts", Integer, nullable=False),
        Column("wait_until", BigInteger, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("rating", Double, nullable=False),
        Column("experience", Integer, nullable=False),
        Column("matches", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("opponents", Integer, nullable=False),
        Column("victory_points", Integer, nullable=False),
    )
    op.create_index("members_by_key", "members", ["key"], unique=True)
    op.create_index("members_by_shape", "members", ["shape"], unique=True)
    op.create_index("members_by_spelling", "members", ["spelling"], unique=True)
    op.create_index("members_by_creator", "members", ["creator", "joined_at"])
    op.create_index("members_by_rating", "members", ["listed", "rating", "id"])
    op.create_index("members_by_victory_points", "members", ["listed", "victory_points", "id"])
    op.create_table(
        "seekers",
        Column("member", Integer, ForeignKey("members.id"), primary_key=True, autoincrement=False),
        Column("ranked", Boolean, nullable=False),
        Column("length", Integer, nullable=False),
        Column("pace", Text, nullable=False),
        Column("since", BigInteger, nullable=False),
        Column("node", BigInteger, nullable=False),
        Column("visit", BigInteger, nullable=False),
    )
    op.create_table(
        "matches",
        Column("id", LargeBinary, primary_key=True),
        Column("pairing", Text, nullable=False),
        Column("started_at", BigInteger, nullable=False),
    )
    op.create_table(
        "live_matches",
        Column("id", LargeBinary, ForeignKey("matches.id"), primary_key=True),
        Column("host", Integer, ForeignKey("members.id"), nullable=False),
        Column("guest", Integer, ForeignKey("members.id"), nullable=False),
        Column("seed", LargeBinary, nullable=False),
        Column("newest", Integer, nullable=False),
        Column("clocks", Text, nullable=False),
        Column("deadline", BigInteger, nullable=False),
        Column("host_score", Integer, nullable=False),
        Column("guest_score", Integer, nullable=False),
    )
    op.create_index("live_matches_by_host", "live_matches", ["host"], unique=True)
    op.create_index("live_matches_by_guest", "live_matches", ["guest"], unique=True)
    op.create_table(
        "lines",
        Column("match", LargeBinary, ForeignKey("matches.id"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "results",
        Column("number", Integer, primary_key=True),
        Column("match", LargeBinary, ForeignKey("matches.id"), nullable=False),
        Column("host", Integer, ForeignKey("members.id"), nullable=False),
        Column("guest", Integer, ForeignKey("members.id"), nullable=False),
        Column("ranked", Boolean, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("length", Integer, nullable=False),
        Column("pace", Text, nullable=False),
        Column("ending", Text, nullable=False),
        Column("winner", Integer),
        Column("host_score", Integer, nullable=False),
        Column("guest_score", Integer, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
        Column("host_rating", Double),
        Column("guest_rating", Double),
        Column("host_change", Double),
        Column("guest_change", Double),
    )
    op.create_index("results_by_match", "results", ["match"], unique=True)
    op.create_index("results_by_host", "results", ["host", "number"])
    op.create_index("results_by_guest", "results", ["guest", "number"])
