"""Follows the log at a pace that can be watched, so no decision is asked on a stale board."""

from __future__ import annotations

import asyncio
from collections import deque
from typing import Protocol

from engine.backgammon.history import Happening, happenings
from fairboard.web.board.scene import Scene
from fairboard.web.chores import Chore
from fairboard.web.play.frames import Frame, frames, still
from fairboard.web.play.session import Session
from fairboard.web.play.voice import Voice
from fairboard.web.preferences import Preferences
from fairboard.web.scope import Scope

_LONGEST_BACKLOG = 12


class Stage(Protocol):
    @property
    def scene(self) -> Scene: ...

    def fell_behind(self) -> None:
        """The log has gone on from what is shown."""

    def draw(self, frame: Frame) -> None: ...

    def witnessed(self, happening: Happening) -> None:
        """The last frame of a happening is being drawn."""

    def jumped(self) -> None:
        """What is drawn next does not follow from what was drawn before."""

    def caught_up(self) -> None: ...


class Playback:
    def __init__(
        self, scope: Scope, session: Session, preferences: Preferences, voice: Voice, stage: Stage
    ) -> None:
        self._scope = scope
        self._session = session
        self._preferences = preferences
        self._voice = voice
        self._stage = stage
        self._queued = 1
        """How many entries of the log's line have been drawn or are waiting to be."""
        self._takebacks = 0
        self._newest = session.log.line[0]
        self._backlog: deque[Happening] = deque()
        self._frames: deque[Frame] = deque()
        self._pause: asyncio.Task[object] | None = None
        self._advancing = Chore(scope, self._advance)

    def start(self, from_the_beginning: bool) -> None:
        if from_the_beginning:
            self._stage.draw(still(self._session.log.line[0].table.game, None))
        else:
            self._jump()
        self._session.changed.watch(self._scope, self._sync)
        self._sync()

    def _sync(self) -> None:
        log = self._session.log
        # A takeback, or a referee who had ruled before one's last event came.
        went_back = log.takebacks != self._takebacks or not self._still_follows()
        self._backlog.extend(happenings(log, self._queued))
        self._queued, self._newest = len(log.line), log.line[-1]
        if went_back or len(self._backlog) > _LONGEST_BACKLOG:
            self._jump()
        if self._pause:
            return
        if self._backlog:
            self._stage.fell_behind()
            self._advancing.request_promptly()
        else:
            self._stage.caught_up()

    def _still_follows(self) -> bool:
        line = self._session.log.line
        return self._queued <= len(line) and line[self._queued - 1] is self._newest

    def _jump(self) -> None:
        log = self._session.log
        self._end_pause()
        self._backlog.clear()
        self._frames.clear()
        self._queued, self._newest, self._takebacks = len(log.line), log.line[-1], log.takebacks
        last = [None, *happenings(log, len(log.line) - 1)][-1]
        self._stage.jumped()
        self._stage.draw(still(log.table.game, last))

    def _advance(self) -> None:
        self._end_pause()
        if not self._backlog:
            self._stage.caught_up()
            return
        while self._backlog:
            if not self._frames:
                happening = self._backlog[0]
                own = happening.player in self._session.seats
                self._frames.extend(frames(happening, self._stage.scene, self._voice, own))
            frame = self._frames.popleft()
            if not self._frames:
                self._stage.witnessed(self._backlog.popleft())
            self._stage.draw(frame)
            if seconds := max(frame.beats * self._preferences.beat, frame.at_least):
                self._pause = self._scope.after(seconds, self._advance)
                return
        self._advancing.request()  # The next question gets a task of its own.

    def _end_pause(self) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
