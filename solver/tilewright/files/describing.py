"""The work of `schema`, apart from it so that only that call imports pydantic."""

import operator
from collections.abc import Sequence
from functools import reduce
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import TypeAdapter, create_model

from ..answers import Answer, Json, Reason
from ..catalog import DEFAULT_GAME
from ..protocol import AnyGame

_NOT_KEYS = ("details", "data", "_witness")
"""Fields of `Answer` and `Reason` whose names do not stand in their JSON."""


def position_schema(games: Sequence[AnyGame]) -> Json:
    schemas = {}
    for game in games:
        schema = schemas[game.name] = _schema_of(game.file.File, game, games)
        schema["properties"]["game"] = {"const": game.name, "description": "Whose rules apply."}
        if game is not DEFAULT_GAME:
            schema["required"] = ["game", *schema.get("required", ())]
    return _any_of("Tilewright position", schemas)


def answer_schema(games: Sequence[AnyGame]) -> Json:
    common: Json = {key: (hint, None) for key, hint in _keys_of(Answer).items()}
    reason = {key: (hint, ...) for key, hint in _keys_of(Reason).items()}
    common |= {"status": (common["status"][0], ...), "reason": (_model("Reason", reason), None)}
    schemas = {}
    for game in games:
        model = _model("Answer", common | _fields(game.file.Details))
        schemas[game.name] = _schema_of(model, game, games)
    return _any_of("Tilewright answer", schemas)


def _any_of(title: str, schemas: Json) -> Json:
    """One game's stands alone, so that an editor can point at the very key that is wrong."""
    if len(schemas) == 1:
        return dict(*schemas.values())
    return {"title": title, "anyOf": [{"$ref": f"#/$defs/{n}"} for n in schemas], "$defs": schemas}


def _schema_of(model: type, game: AnyGame, games: Sequence[AnyGame]) -> Json:
    home = "#" if len(games) == 1 else f"#/$defs/{game.name}"
    schema = TypeAdapter(model).json_schema(ref_template=home + "/$defs/{model}")
    return {**_without_null_defaults(schema), "title": game.title}


def _without_null_defaults(schema: Any) -> Any:
    """They stand for a key that is left out, and an editor should not offer them."""
    if isinstance(schema, list):
        return [_without_null_defaults(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = (pair for pair in schema.items() if pair != ("default", None))
    return {key: _without_null_defaults(value) for key, value in kept}


def _keys_of(record: type) -> dict[str, Any]:
    return {key: hint for key, hint in get_type_hints(record).items() if key not in _NOT_KEYS}


def _model(name: str, fields: dict[str, Any]) -> type:
    return create_model(name, **fields)


def _fields(table: Any) -> dict[str, Any]:
    return {
        key: (_modelled(hint), ... if key in table.__required_keys__ else None)
        for key, hint in get_type_hints(table).items()
    }


def _modelled(hint: Any) -> Any:
    """`hint` with a model for each `TypedDict`, which pydantic refuses before Python 3.12."""
    if is_typeddict(hint):
        return _model(hint.__name__, _fields(hint))
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_modelled, arguments))
    return origin[tuple(map(_modelled, arguments))] if origin in (list, dict, tuple) else hint
