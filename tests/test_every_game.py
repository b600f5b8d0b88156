"""What every game must do. A game gets these tests by being in the catalog, with a puzzle."""

import io
import json
import pickle
import random
import re
from collections import Counter

import jsonschema
import pytest
from pydantic import BaseModel

import tilewright
from tests.mutation import mutated, with_a_wrong_value
from tilewright import InputError, dumps, load, loads, schema
from tilewright.api.verbs import scene_of
from tilewright.catalog import GAMES
from tilewright.files import shipped_puzzles
from tilewright.files.saving import to_toml
from tilewright.input.fields import validate
from tilewright.render.terminal import show

SHIPPED = shipped_puzzles()
HOSTILE_TEXT = 'a\x1b[2J\x07\x9b\u202e "q" \\ [bold]<b>$x^$\n'

every_game = pytest.mark.parametrize("game", GAMES)
every_puzzle = pytest.mark.parametrize("name", SHIPPED)


def puzzles_of(game):
    """The shortest file first."""
    paths = [path for path in SHIPPED.values() if path.parent.name == game]
    return [load(path) for path in sorted(paths, key=lambda path: path.stat().st_size)]


def tables_of(puzzle):
    return json.loads(json.dumps(puzzle.definition.file.write(puzzle.position)))


def shown(puzzle, answer=None):
    show(scene_of(puzzle, answer), screen := io.StringIO())
    return screen.getvalue()


@every_game
def test_it_ships_puzzles_that_say_what_they_are(game):
    puzzles = puzzles_of(game)
    assert {puzzle.game for puzzle in puzzles} == {game}
    assert all(puzzle.position.about for puzzle in puzzles)


def test_no_two_shipped_puzzles_share_a_name():
    folder = next(iter(SHIPPED.values())).parents[1]
    assert len(list(folder.glob("*/*.toml"))) == len(SHIPPED)


@every_puzzle
def test_a_position_survives_writing_and_pickling(name):
    position = (puzzle := load(name)).position
    assert loads(dumps(puzzle)).position == position
    assert pickle.loads(pickle.dumps(position)) == position


@every_game
def test_its_files_fit_the_schema_and_a_misspelt_one_does_not(game):
    validator = jsonschema.Draft202012Validator(schema("position"))
    jsonschema.validate(tables_of(puzzles_of(game)[0]), schema("position", game))
    for puzzle in puzzles_of(game):
        validator.validate(puzzle.document.tables)
        validator.validate(tables_of(puzzle))
        assert not validator.is_valid(tables_of(puzzle) | {"baord": 1})


@pytest.mark.parametrize(
    ("game", "verb"), [(name, verb) for name in GAMES for verb in (*GAMES[name].verbs, "score")]
)
def test_its_answers_fit_the_schema_and_its_layouts_score_as_legal(game, verb):
    puzzle = puzzles_of(game)[0]
    answer = getattr(tilewright, verb)(puzzle, time_limit=0.3, threads=1)
    stored, described = json.loads(json.dumps(answer.to_json())), schema("answer", game)
    jsonschema.validate(stored, described)
    assert set(stored) <= set(described["properties"])
    for placement in answer.placements or ():
        assert placement.keys() <= tilewright.Placement.__annotations__.keys()
    assert shown(puzzle, answer).strip()
    if verb in ("solve", "best") and answer.status.has_layout:
        assert tilewright.score(puzzle, answer=stored).status == "legal"


def fixed_words(described):
    if isinstance(described, dict):
        yield from described.get("enum", [described.get("const")])
        described = list(described.values())
    for part in described if isinstance(described, list) else ():
        yield from fixed_words(part)


def typed(word, chance):
    word = chance.choice([word, re.sub("(?<=[lb])our", "or", word).replace("grey", "gray")])
    word = word.replace("_", "-").replace("-", chance.choice(" -_"))
    return chance.choice([str.upper, str.title, str.lower])(word)


def respelt(value, read, words, chance):
    """`value` with its keys, fixed values and numbers as a person might type them.

    `read` is what the model made of it, which tells keys from the writer's own names.
    """
    if isinstance(read, BaseModel):
        fields = {item.alias or name: name for name, item in type(read).model_fields.items()}
        return {
            typed(key, chance): respelt(item, getattr(read, fields[key]), words, chance)
            for key, item in value.items()
        }
    if isinstance(value, dict):
        return {key: respelt(item, read.get(key), words, chance) for key, item in value.items()}
    if isinstance(value, list) and isinstance(read, list | tuple):
        return [respelt(*pair, words, chance) for pair in zip(value, read, strict=True)]
    if type(value) is int:
        return chance.choice([value, str(value)])
    return typed(value, chance) if isinstance(value, str) and value in words else value


def check_spellings(puzzle, chance):
    tables, words = tables_of(puzzle), set(fixed_words(schema("position", puzzle.game)))
    read = validate(puzzle.definition.file.File, tables)
    for encoding in ("utf-8-sig", "utf-16", "utf-8"):
        text = to_toml(respelt(tables, read, words, chance)).replace("\n", "  \r\n")
        assert loads(text.encode(encoding)).position == puzzle.position, text


@every_game
def test_its_files_may_be_typed_freely(game):
    for puzzle in puzzles_of(game):
        check_spellings(puzzle, random.Random(1))


@every_game
def test_its_users_text_stays_text(game):
    tables = tables_of(puzzles_of(game)[0]) | {"name": HOSTILE_TEXT, "about": HOSTILE_TEXT}
    puzzle = loads(to_toml(tables))
    assert loads(dumps(puzzle)).name == HOSTILE_TEXT
    screen = shown(puzzle, tilewright.score(puzzle))
    assert "[bold]<b>" in screen
    assert screen.replace("\n", "").isprintable()


def outcome_of(content, solves):
    """Reads a damaged file and puts it to work. Only an `InputError` may come of that."""
    try:
        puzzle = loads(content, name="damaged.toml")
        assert loads(dumps(puzzle)).position == puzzle.position
        answer = tilewright.score(puzzle)
        if solves:
            answer = tilewright.solve(puzzle, time_limit=0.02, threads=1)
    except InputError as error:
        assert error.file == "damaged.toml"
        assert error.cure
        assert len(str(error)) < 1000
        assert str(error).replace("\n", "").isprintable()
        return "refused"
    assert shown(puzzle, answer).replace("\n", "").isprintable()
    return "answered"


def damaged(puzzle, chance):
    if chance.random() < 0.3:
        return mutated(dumps(puzzle).encode(), chance)
    return to_toml(with_a_wrong_value(tables_of(puzzle), chance))


@every_game
def test_a_damaged_file_gives_an_answer_or_a_refusal(game):
    chance, puzzles = random.Random(2), puzzles_of(game)[:3]
    files = (damaged(chance.choice(puzzles), chance) for _ in range(60))
    outcomes = Counter(outcome_of(file, solves=index < 20) for index, file in enumerate(files))
    assert set(outcomes) == {"answered", "refused"}
