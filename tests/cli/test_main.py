"""The command's front door: help, and failures in one line."""

import os
import subprocess
import sys

import pytest

from fairboard.cli import build, serve
from fairboard.cli.errors import CommandError
from fairboard.cli.main import COMMANDS, main
from fairboard.site.checkout import ROOT


def status_of(*words):
    try:
        return main(words)
    except SystemExit as exit:
        return exit.code


def test_help_lists_every_command(capsys):
    assert status_of("--help") == 0
    assert set(COMMANDS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dance"], "invalid choice: 'dance'"),
        (["build"], "required: DIR"),
        (["build", "out", "--relay", "nowhere"], "'nowhere' is not a relay address"),
        (["serve", "--port", "70000"], "'70000' is not a port"),
        (["--loud\nand\x1b[31m"], "unrecognized arguments: --loud and [31m"),
    ],
)
def test_misuse_is_one_line_on_standard_error(capsys, words, cause):
    assert status_of(*words) != 0
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (CommandError("two\nlines"), 1, "fairboard: two lines\n"),
        (PermissionError(13, "Permission denied", "out"), 1, "fairboard: out: Permission denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_failing_command_gives_no_traceback(monkeypatch, capsys, failure, status, message):
    def fail(args):
        raise failure

    monkeypatch.setattr(build, "run", fail)
    assert (status_of("build", "out"), capsys.readouterr().err) == (status, message)


def test_with_no_command_it_serves_and_opens_a_browser(monkeypatch):
    monkeypatch.setattr(serve, "run", lambda args: (args.host, args.port, args.no_browser))
    assert status_of() == ("127.0.0.1", serve.DEFAULT_PORT, False)
    assert status_of("--port", "9000") == ("127.0.0.1", 9000, False)


@pytest.mark.parametrize("words", [["build", "{directory}"], ["--version"]])
def test_a_closed_pipe_is_quiet(tmp_path, words):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "fairboard", *(w.format(directory=tmp_path) for w in words)]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=ROOT, env=buffered)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_one_command_does_not_import_the_others():
    script = (
        "import atexit, sys; from fairboard.cli.main import main; "
        "atexit.register(lambda: print(*sys.modules)); main(['build', '--help'])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "fairboard.cli.build" in loaded
    assert not {"aiohttp", "wasmtime", "fairboard.cli.serve"} & set(loaded)
