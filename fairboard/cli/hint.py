"""Show the best plays or the cube action for a position.

Takes XGIDs and GNU Backgammon IDs. Equities belong to the player on roll, for a cube of 1.
"""

import argparse
import json
import sys
from collections.abc import Iterable

from engine.backgammon.bot.chances import Chances
from engine.backgammon.bot.cube import CubeAnalysis, analyse_cube
from engine.backgammon.bot.ranking import MOST_PLIES, RankedPlay, rank_plays
from engine.backgammon.bot.thinking import KernelError
from engine.backgammon.errors import BackgammonError
from engine.backgammon.formats.ids import LONGEST_PASTE, read_id
from engine.backgammon.notation import write_steps
from engine.backgammon.situation import Situation
from fairboard.cli.errors import CommandError
from fairboard.native.kernel import Kernel

_PLAYS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="if there are none, one a line from standard input"
    )
    parser.add_argument(
        "--plies",
        type=int,
        choices=range(MOST_PLIES + 1),
        default=2,
        metavar="N",
        help=f"rolls to look ahead, from 0 (the bare network) to {MOST_PLIES} (default: 2)",
    )
    parser.add_argument(
        "--cubeless", action="store_true", help="rank plays as if nobody could ever double"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    try:
        kernel = Kernel()
        for text in args.ids or _lines_of_input():
            print(_hint(kernel, read_id(text), args), flush=True)
    except (BackgammonError, KernelError) as error:
        raise CommandError(str(error)) from error
    return 0


def _lines_of_input() -> Iterable[str]:
    while line := sys.stdin.buffer.readline(LONGEST_PASTE + 1):
        if line.strip():
            yield line.decode("utf-8-sig", errors="replace")


def _hint(kernel: Kernel, situation: Situation, args: argparse.Namespace) -> str:
    if situation.dice:
        thinking = rank_plays(situation, args.plies, cubeful=not args.cubeless, limit=None)
        ranked = kernel.run(thinking)
        return _plays_as_json(ranked) if args.json else _plays_as_text(ranked)
    possible = (situation.can_double or situation.offer) and not situation.position.is_finished
    cube = kernel.run(analyse_cube(situation, args.plies)) if possible else None
    return _cube_as_json(cube) if args.json else _cube_as_text(cube)


def _plays_as_json(ranked: list[RankedPlay]) -> str:
    plays = [
        {
            "play": write_steps(each.play.steps),
            "result": each.play.result.to_id(),
            "equity": each.equity,
        }
        for each in ranked
    ]
    return json.dumps({"plays": plays})


def _cube_as_json(cube: CubeAnalysis | None) -> str:
    verdict = cube and {
        "no_double": round(cube.no_double, 4),
        "double_take": round(cube.double_take, 4),
        "double_pass": cube.double_pass,
        "double": cube.should_double,
        "take": cube.should_take,
    }
    return json.dumps({"cube": verdict})


def _plays_as_text(ranked: list[RankedPlay]) -> str:
    lines = []
    for place, each in enumerate(ranked[:_PLAYS_SHOWN], 1):
        gap = f"({each.equity - ranked[0].equity:+.3f})" if place > 1 else ""
        lines.append(
            f"{place:2}. {write_steps(each.play.steps):26} {each.equity:+.3f} {gap:8}  "
            f"{each.plies}-ply  {_chances_as_text(each.chances)}"
        )
    return "\n".join(lines) or "There is no legal play."


def _cube_as_text(cube: CubeAnalysis | None) -> str:
    if cube is None:
        return "No double is possible."
    action = "Double" if cube.should_double else "Too good" if cube.too_good else "No double"
    return (
        f"{action}, {'take' if cube.should_take else 'pass'}.  "
        f"{cube.plies}-ply  {_chances_as_text(cube.chances)}\n"
        f"  No double     {cube.no_double:+.3f}\n"
        f"  Double, take  {cube.double_take:+.3f}\n"
        f"  Double, pass  {cube.double_pass:+.3f}"
    )


def _chances_as_text(chances: Chances) -> str:
    return (
        f"wins {chances.win:6.1%} (gammon {chances.win_gammon:5.1%}), "
        f"loses a gammon {chances.lose_gammon:5.1%}"
    )
