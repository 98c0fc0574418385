"""Rooms and their envelopes."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary

revision = "rooms"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("address", LargeBinary, primary_key=True),
        Column("epoch", LargeBinary, nullable=False),
        Column("guest", LargeBinary, nullable=False),
        Column("newest", Integer, nullable=False),
        Column("host_bytes", Integer, nullable=False),
        Column("guest_bytes", Integer, nullable=False),
        Column("visitor_envelopes", Integer, nullable=False),
        Column("creator", LargeBinary, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("active_at", BigInteger, nullable=False),
    )
    op.create_index("rooms_by_creator", "rooms", ["creator", "created_at"])
    op.create_table(
        "envelopes",
        Column("room", LargeBinary, ForeignKey("rooms.address"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("id", LargeBinary, nullable=False),
        Column("sender", LargeBinary, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_index("envelopes_by_id", "envelopes", ["id"], unique=True)
