"""JSON Schemas of the position files and of the answers, made from the models."""

import operator
from functools import reduce
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from ..answers import Answer, Json, Reason
from ..answers.answer import PRIVATE_FIELDS
from ..catalog import DEFAULT_GAME, GAMES, find_game
from ..input.words import choose
from ..protocol import AnyGame

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_NOT_KEYS = (*PRIVATE_FIELDS, "data")
"""Fields of `Answer` and `Reason` whose names do not stand in their JSON."""


def schema(of: str = "position", game: str | None = None) -> Json:
    """The JSON Schema `of` a "position" file or of an "answer", for one `game` or for any."""
    only = None if game is None else find_game(game)
    of = choose(of, ("position", "answer"), "schema")
    describe = _position_schema if of == "position" else _answer_schema
    if only:
        # It stands alone, so that an editor can point at the very key that is wrong.
        return _DIALECT | describe(only, "#")
    homes = {name: f"#/$defs/{name}" for name in GAMES}
    return _DIALECT | {
        "title": f"Tilewright {of}",
        "anyOf": [{"$ref": home} for home in homes.values()],
        "$defs": {name: describe(GAMES[name], home) for name, home in homes.items()},
    }


def _position_schema(game: AnyGame, home: str) -> Json:
    schema = _schema_of(game.file.File, game.title, home)
    schema["properties"]["game"] = {"const": game.name, "description": "Whose rules apply."}
    if game is not DEFAULT_GAME:
        schema["required"] = ["game", *schema.get("required", ())]
    return schema


def _answer_schema(game: AnyGame, home: str) -> Json:
    from pydantic import create_model

    common = {key: hint for key, hint in _keys_of(Answer).items() if key in Answer.__annotations__}
    hints = common | {"placements": list[Json] | None} | _keys_of(game.file.Details)
    hints["reason"] = create_model("Reason", **_keys_of(Reason))
    # A key without a default is required.
    fields: Json = {key: hint if key == "status" else (hint, None) for key, hint in hints.items()}
    return _schema_of(create_model("Answer", **fields), game.title, home)


def _keys_of(record: type) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {key: _modelled(hint) for key, hint in hints.items() if key not in _NOT_KEYS}


def _modelled(hint: Any) -> Any:
    """`hint` with a model for each `TypedDict`, which pydantic refuses before Python 3.12."""
    from pydantic import create_model

    if is_typeddict(hint):
        return create_model(hint.__name__, **_keys_of(hint))
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_modelled, arguments))
    return origin[tuple(map(_modelled, arguments))] if origin in (list, dict, tuple) else hint


def _schema_of(model: type, title: str, home: str) -> Json:
    """`home` is where it will stand, which its references must say."""
    from pydantic import TypeAdapter

    schema = TypeAdapter(model).json_schema(ref_template=home + "/$defs/{model}")
    return {**_without_null_defaults(schema), "title": title}


def _without_null_defaults(schema: Any) -> Any:
    """They stand for a key that is left out, and an editor should not offer them."""
    if isinstance(schema, list):
        return [_without_null_defaults(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = (pair for pair in schema.items() if pair != ("default", None))
    return {key: _without_null_defaults(value) for key, value in kept}
