"""JSON Schemas of the position files and of the answers, made from the models."""

from ..answers import Json
from ..catalog import GAMES, find_game
from ..input.words import choose


def schema(of: str = "position", game: str | None = None) -> Json:
    """The JSON Schema of a `"position"` file or of an `"answer"`, for one game or for any."""
    from .describing import answer_schema, position_schema

    games = list(GAMES.values()) if game is None else [find_game(game)]
    is_answer = choose(of, ("position", "answer"), "schema") == "answer"
    described = answer_schema(games) if is_answer else position_schema(games)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}
