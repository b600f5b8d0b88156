"""Cities on paper, where the cards must be shown too."""

from dataclasses import replace

from ....answers import Answer, Budget
from ....protocol.printing import Printing, Printout
from ....scene import Table
from ..position import Position
from ..scene import draw
from ..words import achievement_in_words, count_in_words

_TASK = "Lay the tiles and place what is in hand for the most points, by the rules of Cities."


def _printout(position: Position, answer: Answer, budget: Budget) -> Printout:
    rows = [(count_in_words(card.count), f"{card.points} each") for card in position.cards]
    rows += [(achievement_in_words(each), str(each.points)) for each in position.achievements]
    table = Table(("Cards and achievements", "Points"), tuple(rows)) if rows else None
    size = "The neighbourhood fits in {} by {} tiles.".format(*position.size)
    return Printout(
        replace(draw(position, None), table=table), draw(position, answer), task=[_TASK, size]
    )


PRINTING = Printing(_printout)
