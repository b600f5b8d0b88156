"""A memo for a search: a number for each key, where a new entry replaces any that is in its slot.

Keys are stored whole, so a memo may forget but never mistakes one key for another. A key is a
`tag` and some words, and keys with the same tag have as many words.
"""

import numpy as np

from .bits import Ints, Word, Words, scramble
from .jit import inline

Key = Ints | tuple[Word, ...]

_TAG, _VALUE, _KEY = range(3)


def new_memo(slots: int, key_words: int) -> Words:
    """`slots` is a power of two."""
    return np.zeros((slots, _KEY + key_words), Word)


@inline
def remember(memo: Words, tag: int, key: Key, value: int) -> None:
    slot = _slot(memo, tag, key)
    memo[slot, _TAG], memo[slot, _VALUE] = Word(tag), Word(value)
    for index in range(len(key)):
        memo[slot, _KEY + index] = Word(key[index])


@inline
def recall(memo: Words, tag: int, key: Key) -> int:
    """Zero if it is not remembered."""
    slot = _slot(memo, tag, key)
    difference = memo[slot, _TAG] ^ Word(tag)
    for index in range(len(key)):
        difference |= memo[slot, _KEY + index] ^ Word(key[index])
    return 0 if difference else int(np.int64(memo[slot, _VALUE]))


@inline
def _slot(memo: Words, tag: int, key: Key) -> int:
    digest = Word(tag)
    for index in range(len(key)):
        digest = scramble(digest ^ Word(key[index]))
    return int(digest & Word(len(memo) - 1))
