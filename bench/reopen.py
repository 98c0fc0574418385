"""Times reopening a stored 11-point match in Pyodide, beside verifying its record from nothing.

Run from the checkout: python -m bench.reopen
"""

import json
import subprocess
from pathlib import Path

from engine.backgammon.actions import Call
from engine.backgammon.bot.levels import LEVELS
from engine.backgammon.bot.player import choose_action
from engine.backgammon.logged import write_action
from engine.backgammon.terms import Terms
from fairboard.native.kernel import Kernel
from fairboard.site import node
from fairboard.site.checkout import ROOT
from tests.friends import LiveMatch, secret

LEVEL = next(level for level in LEVELS if level.key == "advanced")


def played_by_the_computer(seed: int) -> list[str]:
    match, kernel = LiveMatch(Terms(11), seed), Kernel()
    while device := match.actor:
        state = device.log.table.game
        action = Call.NEXT_GAME
        if not state.is_between_games:
            action = kernel.run(choose_action(state.game.situation, LEVEL, match.rng))
        device.seat.roll() if action is Call.ROLL else device.seat.act(*write_action(action))
        match.settle()
    return match.host.lines


def main() -> None:
    endless = LiveMatch(Terms(11, uses_cube=False), seed=1)
    endless.play()
    longest = max(map(played_by_the_computer, range(3)), key=len)
    stored = {"longest of three by the computer": longest, "random, cubeless": endless.host.lines}
    script = Path(__file__).with_suffix(".mjs")
    subprocess.run(
        [*node.command("node"), script, node.node_modules(), ROOT / "engine"],
        input=json.dumps({"secret": secret("key", "Hana").hex(), "matches": stored}),
        text=True,
        check=True,
    )


if __name__ == "__main__":
    main()
