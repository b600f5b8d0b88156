"""The one table of games."""

from .game import Game, Option
from .games import blue_moon_city, cathood, cities, cityblox, tangram_city, tiling
from .reading.words import choose

GAMES: dict[str, Game] = {
    package.GAME.name: package.GAME
    for package in (tiling, cityblox, tangram_city, cities, blue_moon_city, cathood)
}
DEFAULT_GAME = tiling.GAME


def find_game(name: object) -> Game:
    return GAMES[choose(name, GAMES, "game")]


def all_options() -> list[Option]:
    """Every game's options, once for each name."""
    return list(
        {option.name: option for game in GAMES.values() for option in game.options}.values()
    )
