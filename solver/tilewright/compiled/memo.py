"""A memo for a search: a number for each key, where a new entry replaces any that is in its slot.

Keys are stored whole, so a memo may forget but never mistakes one key for another. The caller gives
each key's `digest`, since a search with short keys can hash them more quickly than `digest_of`.
"""

import numpy as np

from .bits import Ints, Word, Words, scramble, signed
from .jit import inline

Key = Ints | tuple[Word, ...]


def new_memo(slots: int, key_words: int) -> Words:
    """`slots` is a power of two."""
    return np.zeros((slots, 1 + key_words), Word)


@inline
def remember(memo: Words, digest: Word, key: Key, value: int) -> None:
    slot = digest & Word(len(memo) - 1)
    memo[slot, 0] = Word(np.int64(value))  # NumPy refuses a negative Python int
    for index in range(len(key)):
        memo[slot, 1 + index] = Word(key[index])


@inline
def recall(memo: Words, digest: Word, key: Key) -> int:
    """Zero if it is not remembered. Where keys differ in length, the value must tell them apart."""
    slot = digest & Word(len(memo) - 1)
    for index in range(len(key)):
        if memo[slot, 1 + index] != Word(key[index]):
            return 0
    return signed(memo[slot, 0])


@inline
def digest_of(key: Ints) -> Word:
    digest = Word(len(key))
    for index in range(len(key)):
        digest = scramble(digest ^ Word(key[index]))
    return digest
