"""Gathers requests into hearings, and hands out what comes of them once it is committed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from engine.fairplay.chain import Chain
from engine.fairplay.lobby.frames import Lines, Reason, Refusal, Reply
from engine.fairplay.signing import Signer
from fairboard.relay.bus import Bus, Notice
from fairboard.relay.commits import Commits
from fairboard.relay.database import Database
from fairboard.relay.errors import RefusedError
from fairboard.relay.limits import Limits
from fairboard.relay.lobby.case import Case
from fairboard.relay.lobby.hearing import Hearing, Memory
from fairboard.relay.lobby.jobs import Attend, Depart, Job, Submit
from fairboard.relay.lobby.node import Node
from fairboard.relay.metrics import Metrics
from fairboard.relay.schema import live_matches

LOST = "lost"
"""The kind of notice that names a node that has been out of service."""

_NOT_HEARD = Refusal(Reason.UNAVAILABLE, "The lobby cannot reach its database at the moment")
_LIVE = select(live_matches.c.id)
_DUE = _LIVE.where(live_matches.c.deadline < bindparam("now"))
_BEATS_BETWEEN_FORGETTING = 120
_MOST_OVERHEARD = 4

_Request = tuple[Job, Callable[[Reply], None]] | None
"""A job and where its answer goes, or None for a beat."""


@dataclass(frozen=True, slots=True)
class _Findings:
    answers: list[Lines | Refusal | None]
    notices: list[Notice]
    cases: dict[bytes, Case]
    live: set[bytes] | None
    """Every match under way, when that has been looked up."""


class Court:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        node: Node,
        signer: Signer,
        limits: Limits,
        metrics: Metrics,
    ) -> None:
        self._bus, self._node, self._signer = bus, node, signer
        self._limits, self._metrics = limits, metrics
        self._commits = Commits(database, self._hear, self._publish, metrics.commit_seconds)
        self._memories: dict[bytes, Memory] = {}
        self._beats = 0

    def submit(self, job: Job, answer: Callable[[Reply], None]) -> None:
        is_busy = self._commits.waiting >= self._limits.uncommitted_envelopes
        if is_busy and not isinstance(job, Depart):
            raise RefusedError(Reason.UNAVAILABLE, "The lobby is too busy at the moment")
        self._commits.submit((job, answer))

    def beat(self) -> None:
        """Give a sign of life, and end the matches in which somebody is out of time."""
        self._commits.submit(None)

    def remember(self, chains: Mapping[bytes, Chain]) -> None:
        for id, chain in chains.items():
            self._memories.setdefault(id, Memory(chain=chain))

    def overhear(self, notice: Notice) -> None:
        if memory := self._memories.get(notice.about):
            overheard = (*memory.overheard[1 - _MOST_OVERHEARD :], notice.text)
            self._memories[notice.about] = Memory(memory.referee, memory.chain, overheard)

    async def drain(self) -> None:
        await self._commits.drain()

    def _hear(self, requests: list[_Request], connection: Connection) -> _Findings:
        jobs = [request[0] for request in requests if request]
        lost, due, live = {}, set(), None
        if len(jobs) < len(requests) or self._node.is_overdue:
            lost = self._node.beat(connection)
            due = set(connection.scalars(_DUE, {"now": self._node.now()}))
            self._beats += 1
            if lost or self._beats % _BEATS_BETWEEN_FORGETTING == 0:
                live = set(connection.scalars(_LIVE))
        ids = {job.match for job in jobs} | due | (live if lost and live else set())
        hearing = Hearing(connection, ids, self._memories, self._node, self._signer, self._limits)
        if lost:
            hearing.excuse(lost)
        answers: list[Lines | Refusal | None] = []
        for job in jobs:
            if isinstance(job, Submit):
                answers.append(hearing.submit(job))
            else:
                hearing.move(job)
                answers.append(None)
        hearing.check_clocks(due)
        notices = hearing.write() + [Notice(LOST, b"", str(node)) for node in lost]
        for index, job in enumerate(jobs):
            if isinstance(job, Attend):
                answers[index] = hearing.page(job)
        self._bus.attach(notices, connection)
        return _Findings(answers, notices, hearing.cases, live)

    def _publish(self, requests: list[_Request], findings: _Findings | None) -> None:
        askers = [request[1] for request in requests if request]
        if findings is None:
            self._node.has_failed = True
            for ask in askers:
                ask(_NOT_HEARD)
            return
        for ask, answer in zip(askers, findings.answers, strict=True):
            if answer:
                ask(answer)
        for notice in findings.notices:
            self._bus.hearers[notice.kind](notice)
        self._learn(findings)

    def _learn(self, findings: _Findings) -> None:
        """Only what has been committed is remembered."""
        if (live := findings.live) is not None:
            self._memories = {id: it for id, it in self._memories.items() if id in live}
        for id, case in findings.cases.items():
            if case.outcome:
                self._memories.pop(id, None)
                ending = case.outcome.ending
                self._metrics.endings.labels(ending.value if ending else "called off").inc()
            else:
                self._memories[id] = Memory(case.referee, case.chain)
        self._metrics.lines.inc(sum(len(case.added) for case in findings.cases.values()))
