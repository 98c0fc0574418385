"""GNU Backgammon as opponent and judge. Its slow answers are kept, so a second run is quick."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple, Self

from engine.backgammon.bot.chances import Chances
from engine.backgammon.position import Position
from engine.backgammon.situation import Situation
from engine.backgammon.steps import Step, after_step

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "bench"


class CubeEquities(NamedTuple):
    best: float
    no_double: float
    double_take: float

    def doubling_error(self, doubles: bool) -> float:
        gain = min(self.double_take, 1) - self.no_double
        return max(0, -gain if doubles else gain)

    def taking_error(self, takes: bool) -> float:
        return max(0, self.double_take - 1 if takes else 1 - self.double_take)


def gnubg_running(script: Path) -> list[str]:
    """The command that runs a script in gnubg's own Python."""
    program = shutil.which("gnubg", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not program:
        sys.exit("This needs GNU Backgammon (Debian's gnubg package).")
    return [program, "--tty", "--quiet", "--no-rc", "--python", str(script)]


class Gnubg:
    """One running gnubg, with its default move filters and pruning. Use it in a `with`."""

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            gnubg_running(Path(__file__).with_name("inside_gnubg.py")),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        CACHE.mkdir(parents=True, exist_ok=True)
        self._kept = (CACHE / "gnubg.jsonl").open("a+", buffering=1)
        self._kept.seek(0)
        self._known = dict(map(json.loads, self._kept))
        return self

    def __exit__(self, *_: object) -> None:
        self._kept.close()
        self._process.communicate()

    def play(self, situation: Situation, plies: int, *, cubeful: bool = True) -> Position:
        """Where gnubg's play leads, with the mover still on roll."""
        ends = self._ask("play", situation, plies, cubeful)
        position = situation.position
        for source, target in zip(ends[::2], ends[1::2], strict=True):
            hit = target > 0 and position.opponent[25 - target] == 1
            position = after_step(position, Step(source, source - target, hit))
        return position

    def cube(self, situation: Situation, plies: int) -> CubeEquities:
        return CubeEquities(*self._ask("cube", situation, plies))

    def chances(self, situation: Situation, plies: int) -> Chances:
        return Chances(*self._ask("chances", situation, plies, cubeful=False))

    def seconds_to_play(self, situation: Situation, plies: int) -> float:
        """Timed inside gnubg, with its cache emptied first."""
        return self._exchange(_question("timed play", situation, plies, cubeful=True))

    def _ask(self, task: str, situation: Situation, plies: int, cubeful: bool = True) -> Any:
        question = _question(task, situation, plies, cubeful)
        if plies < 2:
            return self._exchange(question)
        if question not in self._known:
            self._known[question] = self._exchange(question)
            self._kept.write(json.dumps([question, self._known[question]]) + "\n")
        return self._known[question]

    def _exchange(self, question: str) -> Any:
        print(question, file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            if line.startswith("reply "):
                return json.loads(line.removeprefix("reply "))
        raise RuntimeError(f"gnubg stopped when asked {question}")


def _question(task: str, situation: Situation, plies: int, cubeful: bool) -> str:
    owner = situation.cube.owner
    cube = {
        "cube": situation.cube.value,
        "cubeowner": -1 if owner is None else owner,
        "move": situation.on_roll,
        "matchto": situation.match_length,
        "score": situation.score,
        "crawford": int(situation.crawford),
        "jacoby": int(situation.jacoby),
        "beavers": 0,
    }
    sides = {"mover": situation.position.mover, "opponent": situation.position.opponent}
    depth = {"plies": plies, "cubeful": cubeful, "dice": situation.dice}
    return json.dumps({"task": task, "cube": cube} | sides | depth, separators=(",", ":"))
