"""What goes wrong round the program. Each works or says why, and none leaves half a file."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "tilewright"]
TINY_KERNEL = """
from tilewright.compiled.jit import kernel
from tilewright.cli.app import _send_notices_to_standard_error

@kernel
def double(number):
    return 2 * number

_send_notices_to_standard_error()
print(double(21))
"""
THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import tilewright

def ask(columns):
    puzzle = tilewright.load(f"2x{columns}", pieces="dominoes", copies="any")
    return tilewright.count(puzzle, threads=1).count

sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(8) as pool:
    print(*pool.map(ask, range(1, 13)))
"""


def start(call, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | settings.pop("env", {})
    return subprocess.Popen(call, env=environment, encoding="latin-1", **settings)


def finish(process):
    out, err = process.communicate(timeout=300)
    assert "Traceback" not in err
    assert "Exception ignored" not in err
    return process.returncode, out, err


@pytest.fixture
def tiny_kernel(tmp_path):
    (script := tmp_path / "tiny.py").write_text(TINY_KERNEL)
    return [sys.executable, str(script)]


def test_a_disk_that_fills_up_during_a_file(tmp_path):
    def allow_100_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (out := tmp_path / "out.dlx").write_text("old")
    call = [*COMMAND, "convert", "calendar", str(out), "--force"]
    code, _, err = finish(
        start(call, preexec_fn=allow_100_bytes, env={"PYTHONDONTWRITEBYTECODE": "1"})
    )
    assert (code, "out.dlx: cannot be written" in err) == (2, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.dlx", "old")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_under_standard_output(flags):
    with Path("/dev/full").open("w") as full:
        code, _, err = finish(start([*COMMAND, "score", "calendar", *flags], stdout=full))
    assert (code, err) == (2, "Error: the output: No space left on device.\n")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(flags):
    reader, writer = os.pipe()
    os.close(reader)
    process = start([*COMMAND, "score", "calendar", *flags], stdout=writer)
    os.close(writer)
    assert finish(process) == (141, None, "")


@pytest.mark.parametrize(("drawing", "code"), [("■◣", 0), ("■☃", 2)])
def test_a_terminal_that_is_not_utf_8(tmp_path, drawing, code):
    path = tmp_path / "café.toml"
    path.write_text(f'name = "雪"\nboard = "{drawing}"\npieces = "tangram"', encoding="utf-8")
    ascii_only = {"PYTHONIOENCODING": "latin-1", "FORCE_COLOR": "1"}
    result, out, err = finish(start([*COMMAND, "score", str(path)], env=ascii_only))
    assert result == code
    assert "Legal" in out if code == 0 else "row 0, column 1" in err


def test_nowhere_to_keep_compiled_code(tmp_path, tiny_kernel):
    # Nothing can be made beneath a plain file, not even by root.
    (home := tmp_path / "home").touch()
    nowhere = {"HOME": str(home), "XDG_CACHE_HOME": "", "TILEWRIGHT_CACHE": ""}
    assert finish(start(tiny_kernel, env=nowhere))[:2] == (0, "42\n")


def test_two_first_runs_at_once_leave_a_cache_that_works(tmp_path, tiny_kernel):
    cache = {"TILEWRIGHT_CACHE": str(tmp_path / "cache")}
    for process in [start(tiny_kernel, env=cache), start(tiny_kernel, env=cache)]:
        assert finish(process)[:2] == (0, "42\n")
    assert len(list((tmp_path / "cache").iterdir())) == 1
    assert finish(start(tiny_kernel, env=cache)) == (0, "42\n", "")


def test_first_library_calls_from_several_threads():
    code, out, _ = finish(start([sys.executable, "-c", THREADS]))
    assert (code, out) == (0, "1 2 3 5 8 13 21 34 55 89 144 233\n")
