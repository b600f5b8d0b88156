"""The pydantic models and field types from which each game describes its file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ..answers import Json, square_in_words
from ..geometry import HALVES, WHOLE, Shape
from .errors import InputError, Key, at_key
from .words import choose

Model = TypeVar("Model", bound=BaseModel)


def spelt(literal: Any, what: str = "value") -> BeforeValidator:
    """Annotates a `Literal` of strings, so that it takes any spelling of them."""
    return BeforeValidator(lambda word: choose(word, get_args(literal), what))


DrawingField = str | list[str] | list[int]
Natural = Annotated[int, Field(ge=0, le=10**9)]
Coordinate = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Corner = Literal["NW", "NE", "SW", "SE"]


class FileModel(BaseModel):
    """A table whose keys may be spelt freely, and which refuses keys that it does not have."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        known = [field.alias or name for name, field in cls.model_fields.items()]
        respelt = {}
        for key, value in table.items():
            name = key if key in known else choose(key, known, "key")
            if name in respelt:
                raise InputError(f"the key {name!r} is given twice", "Keep one.")
            respelt[name] = value
        return respelt


class PositionFile(FileModel):
    """The keys that every game's file has."""

    game: str = "tiling"
    """Whose rules apply."""
    name: str = ""
    """A title for drawings and reports."""
    about: str = ""
    """A sentence on what this is and where it comes from."""


class PlacementEntry(FileModel):
    """A piece and the squares that it lies on."""

    piece: str
    cells: list[tuple[Coordinate, Coordinate]] = Field(default_factory=list)
    halves: list[tuple[Coordinate, Coordinate, Annotated[_Corner, spelt(_Corner, "corner")]]] = (
        Field(default_factory=list)
    )

    def shape(self) -> Shape:
        parts = [(row, column, WHOLE) for row, column in self.cells]
        parts += [(row, column, HALVES[corner]) for row, column, corner in self.halves]
        taken: dict[tuple[int, int], int] = {}
        for row, column, quarters in parts:
            if taken.get((row, column), 0) & quarters:
                where = square_in_words((row, column))
                raise InputError(f"{where} is listed twice", "List each cell once.")
            taken[row, column] = taken.get((row, column), 0) | quarters
        return Shape.of(parts)


def write_placement(piece: str, shape: Shape, **more: Any) -> Json:
    """A placement as it stands in files and answers."""
    entry: Json = {"piece": piece, "cells": [list(square) for square in shape.squares]}
    if shape.has_halves:
        entry["halves"] = [list(half) for half in shape.halves]
    return entry | more


def validate(model: type[Model], table: object, *key: str | int) -> Model:
    """Read `table` as a `model`, or raise one `InputError` for its first fault."""
    with at_key(*key):
        try:
            return model.model_validate(table)
        except ValidationError as faults:
            # Of a union's faults, the deepest comes from the branch that the writer meant.
            first = faults.errors()[0]["loc"][:1]
            rivals = [fault for fault in faults.errors() if fault["loc"][:1] == first]
            fault = max(rivals, key=lambda fault: ("ctx" in fault, len(fault["loc"])))
            raise _refusal(dict(fault), table) from None


def _refusal(fault: Json, table: object) -> InputError:
    key = _key_in(table, fault["loc"])
    if isinstance(error := fault.get("ctx", {}).get("error"), InputError):
        error.key = (*key, *error.key)
        return error
    if fault["type"] == "missing":
        return InputError(f"{fault['loc'][-1]!r} is missing", "Add it.", key=key)
    return InputError(f"{fault['input']!r:.60} will not do", f"{fault['msg']}.", key=key)


def _key_in(table: Any, location: Key) -> Key:
    """`location` without the labels that pydantic gives to the branches of a union."""
    key: list[str | int] = []
    for step in location:
        try:
            table = table[choose(step, table) if isinstance(table, Mapping) else step]
        except (InputError, LookupError, TypeError):
            continue
        key.append(step)
    return tuple(key)
