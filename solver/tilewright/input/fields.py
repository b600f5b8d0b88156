"""The pydantic models and field types from which each game describes its file."""

import ast
import inspect
import threading
from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    ValidationError,
    WrapValidator,
    model_validator,
)

from ..answers import Json, place_in_words
from ..geometry import HALVES, WHOLE, Shape
from .errors import InputError, at_key
from .values import Layers, as_drawing, is_drawn_in_numbers
from .words import choose

Model = TypeVar("Model", bound=BaseModel)
Item = TypeVar("Item")

_BUILDING = threading.Lock()
"""A model is built when it is first used, which pydantic cannot do on two threads at once."""


def spelt(literal: Any, what: str = "value") -> BeforeValidator:
    """Annotates a `Literal` of strings, so that it takes any spelling of them."""
    return BeforeValidator(lambda word: choose(word, get_args(literal), what))


Items = Annotated[list[Item], Field(fail_fast=True)]
"""A list that may be long, so that only its first fault is worth finding."""


def _drawn(value: object, validate: Callable[[object], object]) -> object:
    if isinstance(value, Layers):
        return value
    return as_drawing(value) if is_drawn_in_numbers(value) else validate(value)


DrawingField = Annotated[str | Items[str] | Items[int], WrapValidator(_drawn)]
Text = Annotated[str, Field(coerce_numbers_to_str=True)]
Natural = Annotated[int, Field(ge=0, le=10**9)]
Coordinate = Annotated[int, Field(ge=-(10**6), le=10**6)]
CellsField = Items[Annotated[tuple[Coordinate, ...], Field(max_length=3)]]
_Corner = Literal["NW", "NE", "SW", "SE"]


class FileModel(BaseModel):
    """A table whose keys may be spelt freely, and which refuses keys that it does not have."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Json:
        """Describe each key by its docstring.

        pydantic's `use_attribute_docstrings` would read the source for them at every start.
        """
        schema = handler(core)
        properties = handler.resolve_ref_schema(schema)["properties"]
        for name, text in _docstrings_of(cls).items():
            properties[cls.model_fields[name].alias or name]["description"] = text
        return schema

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        known = _keys_of(cls)
        if type(table) is dict and table.keys() <= known.keys():
            return table
        respelt = {}
        for key, value in table.items():
            try:
                name = key if key in known else choose(key, known, "key")
                if name in respelt:
                    raise InputError(f"the key {name!r} is given twice", "Keep one.")
            except InputError as error:
                error.key = (str(key),)
                raise
            respelt[name] = value
        return respelt


def _docstrings_of(model: type[FileModel]) -> dict[str, str]:
    """The string that follows a field's line, for each field that has one."""
    docstrings = {}
    for each in reversed([base for base in model.__mro__ if issubclass(base, FileModel)]):
        (definition,) = ast.parse(inspect.getsource(each)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docstrings[name] = inspect.cleandoc(text)
    return docstrings


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, None]:
    return dict.fromkeys(field.alias or name for name, field in model.model_fields.items())


class PositionFile(FileModel):
    """The keys that every game's file has."""

    game: str = "tiling"
    """Whose rules apply."""
    name: Text = ""
    """A title for drawings and reports."""
    about: Text = ""
    """A sentence on what this is and where it comes from."""


class PlacementEntry(FileModel):
    """A piece and the squares that it lies on."""

    piece: Text
    cells: Items[tuple[Coordinate, Coordinate]] = Field(default_factory=list)
    halves: Items[tuple[Coordinate, Coordinate, Annotated[_Corner, spelt(_Corner, "corner")]]] = (
        Field(default_factory=list)
    )

    def shape(self) -> Shape:
        parts = [(row, column, WHOLE) for row, column in self.cells]
        parts += [(row, column, HALVES[corner]) for row, column, corner in self.halves]
        taken: dict[tuple[int, int], int] = {}
        for row, column, quarters in parts:
            if taken.get((row, column), 0) & quarters:
                where = place_in_words((row, column))
                raise InputError(f"{where} is listed twice", "List each cell once.")
            taken[row, column] = taken.get((row, column), 0) | quarters
        return Shape.of(parts)


def write_placement(piece: str, shape: Shape, **more: Any) -> Json:
    """A placement as it stands in files and answers."""
    entry: Json = {"piece": piece, "cells": [[*part[:-1]] for part in shape.parts]}
    if shape.has_halves:
        entry["cells"] = [list(square) for square in shape.squares]
        entry["halves"] = [list(half) for half in shape.halves]
    return entry | more


def validate(model: type[Model], table: object, *key: str | int) -> Model:
    """Read `table` as a `model`, or raise one `InputError` for its first fault."""
    with _BUILDING:
        model.model_rebuild()
    with at_key(*key):
        try:
            return model.model_validate(table)
        except ValidationError as faults:
            from .faults import refusal

            raise refusal(faults, table) from None
