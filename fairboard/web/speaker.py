"""Plays the game's sounds."""

from __future__ import annotations

from array import array
from typing import Any

from js import window
from pyodide.ffi import to_js

from fairboard.web.pacing import paced
from fairboard.web.preferences import Preferences
from fairboard.web.scope import Scope
from fairboard.web.synth import RATE, Sound, samples


class Speaker:
    def __init__(self, scope: Scope, preferences: Preferences) -> None:
        self._scope = scope
        self._preferences = preferences
        self._context: Any = None
        self._buffers: dict[Sound, Any] = {}

    def play(self, sound: Sound, after: float = 0) -> None:
        """Never at once: the first use of each sound takes time that belongs to the board."""
        if self._preferences.settings.sound:
            self._scope.after(max(after, 0.03), lambda: self._start(sound))

    async def _start(self, sound: Sound) -> None:
        activation = getattr(window.navigator, "userActivation", None)
        if not hasattr(window, "AudioContext") or (activation and not activation.hasBeenActive):
            return
        context = self._context = self._context or window.AudioContext.new()
        if context.state != "running":
            context.resume()
        if sound not in self._buffers:
            wave = await paced(samples(sound))
            self._buffers[sound] = context.createBuffer(1, len(wave), RATE)
            self._buffers[sound].copyToChannel(to_js(array("f", wave)), 0)
        source = context.createBufferSource()
        source.buffer = self._buffers[sound]
        source.connect(context.destination)
        source.start()
