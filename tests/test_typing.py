"""The library's declared types and help agree with what it does."""

import doctest
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints, is_typeddict

import pytest

import tilewright as tw
from tilewright.api import options
from tilewright.catalog import GAMES

ROOT = Path(__file__).parents[1]
PUBLIC = [getattr(tw, name) for name in tw.__all__]
FUNCTIONS = list(filter(inspect.isfunction, PUBLIC))

SLIPS = {
    'tw.solve("swan", time_limt=5)': "call-arg",
    'tw.solve("swan", time_limit="soon")': "arg-type",
    'tw.solve("swan").cout': "attr-defined",
    'tw.solve("swan").placements[0]["peice"]': "typeddict-item",
    'tw.solve("swan").reason.knid': "union-attr",
    'tw.hint("swan").move["peice"]': "typeddict-item",
    'tw.count("2x1..4").members[0].cout': "attr-defined",
    'tw.load("town", levle="2B")': "call-arg",
    'tw.report("town").puzzles[0].garde': "attr-defined",
    'tw.simulate("town").trns': "attr-defined",
}

# The engines and most libraries have no part in the public types, and would triple the time.
MYPY_SETTINGS = """
[mypy]
strict = True
cache_dir = {cache}
[mypy-tilewright.*]
ignore_errors = True
[mypy-tilewright.games.*,tilewright.render.*,tilewright.jobs.*,tilewright.bitboard.*]
follow_imports = skip
[mypy-tilewright.compiled.*,tilewright.cpsat.*,tilewright.analysis.page.*]
follow_imports = skip
[mypy-matplotlib.*,pandas.*,pydantic.*,pydantic_core.*,PIL.*,tomlrt.*,rich.*,google.*]
follow_imports = skip
follow_imports_for_stubs = True
ignore_missing_imports = True
"""


def manual_examples():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        sessions = "".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
        code = [example.source for example in doctest.DocTestParser().get_examples(sessions)]
        yield page.stem, "".join(code + re.findall(r"```python\n(.*?)```", text, re.S))
    cells = json.loads((ROOT / "docs/tour.ipynb").read_text(encoding="utf-8"))["cells"]
    yield "tour", "\n".join("".join(it["source"]) for it in cells if it["cell_type"] == "code")


def test_mypy_passes_the_manual_and_rejects_slips(tmp_path):
    examples = {name: code for name, code in manual_examples() if code}
    assert {"README", "library", "families", "tour"} <= examples.keys()
    examples["slips"] = "\n".join(["import tilewright as tw", *SLIPS])
    for name, code in examples.items():
        (tmp_path / f"in_{name.replace('-', '_')}.py").write_text(code, encoding="utf-8")
    (tmp_path / "mypy.ini").write_text(MYPY_SETTINGS.format(cache=ROOT / ".mypy_cache/manual"))

    command = [sys.executable, "-m", "mypy", "."]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    errors = re.findall(r"(?m)^(\S+):(\d+): error: .*\[([a-z-]+)\]$", result.stdout)
    expected = [("in_slips.py", str(line), code) for line, code in enumerate(SLIPS.values(), 2)]
    assert errors == expected, result.stdout + result.stderr


def names_in(*lists):
    return {it.name for game in GAMES.values() for name in lists for it in getattr(game, name)}


@pytest.mark.parametrize(
    "typed, base, own",
    [
        (options.PlayOptions, options.SearchOptions, "play_options"),
        (options.SimulateOptions, options.WorkOptions, "simulate_options"),
        (options.GenerateOptions, options.WorkOptions, "generate_options"),
    ],
)
def test_the_typed_options_are_the_games_own(typed, base, own):
    assert set(options.GameOptions.__annotations__) == names_in("options")
    assert set(typed.__annotations__) == set(base.__annotations__) | names_in(own)


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_help_describes_every_parameter(function):
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is not parameter.VAR_KEYWORD:
            assert f"`{parameter.name}`" in function.__doc__
            continue
        hint = parameter.annotation
        (typed,) = get_args(eval(hint, function.__globals__) if isinstance(hint, str) else hint)
        assert is_typeddict(typed)
        described = set(re.findall(r"(?m)^    (\w+)(?: \(.*?\))?: \S", function.__doc__))
        assert described == set(typed.__annotations__)


def test_every_returned_type_is_exported():
    returned = " ".join(str(function.__annotations__["return"]) for function in FUNCTIONS)
    names = set(re.findall(r"\b[A-Z]\w+", returned))
    assert names - set(tw.__all__) <= {"None", "Iterator", "Axes", "Any", "Json"}


def test_every_key_of_an_answer_is_declared():
    declared = get_type_hints(tw.Answer).keys()
    for game in GAMES.values():
        assert game.file.Details.__annotations__.keys() <= declared, game.name


def test_every_key_of_a_simulation_is_declared():
    simulation = tw.simulate("town", 1, threads=1, policy="greedy")
    assert simulation.to_json().keys() <= get_type_hints(tw.Simulation).keys()


@pytest.mark.parametrize(
    "slip, cure",
    [
        ({"time_limt": 5}, "Did you mean 'time_limit'"),
        ({"time_limit": "soon"}, "seconds"),
        ({"stop": True}, "threading.Event"),
        ({"progress": True}, "function"),
    ],
)
@pytest.mark.parametrize("function", [tw.solve, tw.play, tw.report])
def test_a_slip_is_refused_when_the_program_runs_too(function, slip, cure):
    with pytest.raises(tw.InputError, match=cure):
        function("swan", **slip)
