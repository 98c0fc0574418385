"""Installing a missing program, against stand-ins that only note how they were called."""

import os

import pytest

from tests.system_packages import install_packages


@pytest.mark.parametrize(
    ("programs", "user", "calls"),
    [
        (["dnf"], 0, ["dnf install -y chromium"]),
        (["pacman", "sudo"], 1000, ["sudo pacman -S --noconfirm chromium"]),
        (["dnf"], 1000, []),
        (["sudo"], 1000, []),
    ],
)
def test_it_uses_what_the_system_has_or_does_nothing(tmp_path, monkeypatch, programs, user, calls):
    (log := tmp_path / "log").touch()
    for name in programs:
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{log}"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    install_packages("chromium")
    assert log.read_text().splitlines() == calls
