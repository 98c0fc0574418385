"""GNU Backgammon as a second opinion."""

import os
import shutil
import subprocess

import pytest


def run_gnubg(commands):
    """What gnubg prints for these commands."""
    program = shutil.which("gnubg", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("gnubg is not installed")
    done = subprocess.run(
        [program, "--tty", "--quiet", "--no-rc"],
        input="\n".join(["set confirm new off", *commands]) + "\n",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        timeout=120,
        check=True,
    )
    return done.stdout + done.stderr
