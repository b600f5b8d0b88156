"""The one table of games."""

from typing import cast

from .games import blue_moon_city, cathood, cities, cityblox, tangram, tangram_city, tiling
from .input.words import choose
from .protocol import AnyGame

GAMES: dict[str, AnyGame] = {
    package.GAME.name: cast(AnyGame, package.GAME)
    for package in (tiling, tangram, cityblox, tangram_city, cities, blue_moon_city, cathood)
}
DEFAULT_GAME = GAMES[tiling.GAME.name]


def find_game(name: object) -> AnyGame:
    return GAMES[choose(name, GAMES, "game")]
