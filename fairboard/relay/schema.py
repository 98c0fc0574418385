"""The tables, as the newest migration leaves them."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table

METADATA = MetaData()

rooms = Table(
    "rooms",
    METADATA,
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
    Index("rooms_by_creator", "creator", "created_at"),
)

envelopes = Table(
    "envelopes",
    METADATA,
    Column("room", LargeBinary, ForeignKey("rooms.address"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("id", LargeBinary, nullable=False),
    Column("sender", LargeBinary, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("envelopes_by_id", "id", unique=True),
)
