"""Runs in GNU Backgammon's own Python, answering one JSON line with another."""

import json
import sys
import time

import gnubg

ANY_CUBE = gnubg.cubeinfo(1, -1, 1, 0, (0, 0), 0, 0)


def answer(task, mover, opponent, cube, plies, cubeful, dice):
    board = (tuple(opponent[1:]), tuple(mover[1:]))
    cube_info = gnubg.calcgammonprice(ANY_CUBE | cube | {"score": tuple(cube["score"])})
    context = gnubg.evalcontext(int(cubeful), plies, 1, 1, 0.0)
    if task == "cube":
        return gnubg.cfevaluate(board, cube_info, context)[:3]
    if task == "chances":
        return gnubg.evaluate(board, cube_info, context)[:5]
    if task == "timed play":
        gnubg.command("clear cache")
    began = time.perf_counter()
    steps = gnubg.findbestmove(board, cube_info, context, tuple(dice))
    return time.perf_counter() - began if task == "timed play" else steps


for line in sys.stdin:
    print("reply", json.dumps(answer(**json.loads(line))), flush=True)
