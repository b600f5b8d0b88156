"""Dealing each player three cards."""

import numpy as np

from ....compiled.bits import Ints, Word, Words
from ..position import BLOCKS_OF_KIND, Position

LOTS_EACH = 3


def seeds_from(seed: int, number: int) -> Words:
    return np.random.PCG64(abs(seed)).random_raw(number).astype(Word)


def stacks_of(deck: Position) -> list[list[int]]:
    """The stacks that are dealt from: one of each kind, or all as one at 1B or if a kind lacks."""
    cards = list(enumerate(deck.cards))
    stacks = [[n for n, card in cards if card.kind == kind] for kind in BLOCKS_OF_KIND]
    return stacks if deck.level != "1B" and all(stacks) else [list(range(len(cards)))]


def deal(deck: Position, players: int, games: int, seed: int) -> Ints:
    """The number in the deck of the card at each `[game, seat, lot]`."""
    random, stacks = np.random.default_rng([abs(seed), 1]), stacks_of(deck)
    each = LOTS_EACH // len(stacks)
    hands = (_drawn(stack, players * each, games, random) for stack in stacks)
    return np.concatenate([hand.reshape(games, players, each) for hand in hands], axis=2)


def _drawn(stack: list[int], cards: int, games: int, random: np.random.Generator) -> Ints:
    """A large stack serves several games from one shuffle. A small one is shuffled again."""
    games_each, rounds = max(len(stack) // cards, 1), -(-cards // len(stack))
    shuffles = -(-games // games_each)
    shuffled = random.permuted(np.tile(stack, (shuffles, rounds, 1)), axis=2)
    return shuffled.reshape(shuffles, -1)[:, : games_each * cards].reshape(-1, cards)[:games]
