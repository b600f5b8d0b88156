"""What Windows and macOS do differently, as far as it can be shown on any system."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from tilewright import InputError
from tilewright.cli import app
from tilewright.files.outputs import Outputs
from tilewright.input.text import read_bytes


def test_a_folder_is_named_as_one_though_windows_says_no_permission(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="this is a folder"):
        read_bytes(tmp_path)


def test_on_a_mac_two_new_outputs_may_not_differ_only_in_case(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(InputError, match="two outputs name this file"):
        Outputs(others=[tmp_path / "Cards.png", tmp_path / "cards.png"])


def test_a_pipe_that_windows_closes_ends_the_command_quietly(monkeypatch):
    def fail(**_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(app.command, "main", fail)
    monkeypatch.setattr(sys, "platform", "win32")
    assert app._run() == app.CLOSED_PIPE


def test_the_warming_process_ignores_standard_input_and_ends_with_the_studio():
    code = "from tilewright.cli.warming import _end_with_the_studio as wait; wait()"
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        assert process.stdout.read(2) == b".."
        process.stdout.close()
        assert process.wait(30) == 0
