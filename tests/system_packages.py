"""Installs programs that the tests need, with whichever package manager the system has."""

import os
import shutil
import subprocess
import sys

_COMMANDS = {
    "apt-get": ("apt-get update", "env DEBIAN_FRONTEND=noninteractive apt-get install -y {}"),
    "dnf": ("dnf install -y {}",),
    "pacman": ("pacman -S --noconfirm {}",),
}


def install_packages(packages):
    """Try to install them, named with spaces between. The caller checks whether it worked."""
    tool = next(filter(shutil.which, _COMMANDS), None)
    if tool is None:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if as_root and not shutil.which("sudo"):
        return
    print(f"The tests need {packages}. Installing with {tool}.", file=sys.stderr)
    for command in _COMMANDS[tool]:
        subprocess.run(as_root + command.format(packages).split(), check=False)
