"""numba's own settings are obeyed, and change no answer."""

import json
import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "setting",
    ["NUMBA_CPU_NAME=generic", "NUMBA_OPT=0", "NUMBA_BOUNDSCHECK=1", "NUMBA_DISABLE_JIT=1"],
)
def test_soma_has_240_distinct_solutions(setting):
    name, value = setting.split("=")
    command = [sys.executable, "-m", "tilewright", "count", "soma", "--distinct", "--json"]
    result = subprocess.run(command, env=os.environ | {name: value}, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    answer = json.loads(result.stdout)
    assert (answer["count"], answer["distinct"]) == (11520, 240)
    assert "Warning" not in result.stderr


def test_the_frontier_count_can_be_interpreted():
    command = [sys.executable, "-m", "tilewright", "count", "2x30", "--pieces", "dominoes"]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    output = subprocess.check_output([*command, "--copies", "any", "--json"], env=environment)
    assert json.loads(output)["count"] == 1346269
