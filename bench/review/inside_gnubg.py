"""Run by gnubg's own Python: analyses the match in $MATCH on one thread, and reports as JSON."""

import json
import os
import time

import gnubg

for command in ("set display off", "set threads 1", f'load match "{os.environ["MATCH"]}"'):
    gnubg.command(command)
began = time.perf_counter()
gnubg.command("analyse match")
seconds = time.perf_counter() - began
match = gnubg.match(analysis=1, boards=0, statistics=0, verbose=1)
games = [game["game"] for game in match["games"]]
print("\n" + json.dumps({"seconds": seconds, "games": games}))
