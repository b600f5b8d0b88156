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
