"""A position, as it is seen from outside its game."""

from dataclasses import Field
from typing import Any, ClassVar, Protocol, TypeVar


class Position(Protocol):
    """All that is known of a position outside its game. It is a frozen, picklable dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def name(self) -> str: ...

    @property
    def about(self) -> str: ...


P = TypeVar("P", bound=Position)
P_contra = TypeVar("P_contra", bound=Position, contravariant=True)
