"""Seeded damage to files, of the kinds that typing, editors and bad transfers do."""

import copy
import re

_SNIPPETS = [
    *(b'"', b'"""', b"'", b"[", b"]", b"{", b"}", b"=", b",", b".", b"#", b":", b"<", b">", b"&"),
    *(b"\n", b"\t", b" ", b"\\", b"\0", b"\xff", b"\x1b[2J", b"-", b"?", b"~", "²◣".encode()),
]
_NUMBERS = [b"0", b"1", b"2", b"7", b"-1", b"1.5", b"99999", b"9" * 30, b"nan", b""]
_VALUES = [
    *(0, 1, 2, -1, 100, 10**6, 10**9, 10**18, 1.5, float("inf"), float("nan"), True),
    *("", " ", "?", "any", "#", "0x0", "1x1", "9x9", "²", "\x1b[2J", "[bold]<b>$x^$", "9" * 5000),
    *([], [[]], [0, 0], [-1, -1], [1000, 1000], [1, 2, 3], [""], [[0, 0]], [{}], {}, {"": {}}),
]


def mutated(content, chance):
    """`content` with one slip in its bytes, lines or numbers."""
    at = chance.randrange(len(content))
    lines = content.splitlines(keepends=True)
    line = chance.randrange(len(lines))
    number = chance.choice([*re.finditer(rb"\d+|^", content)])
    return chance.choice(
        [
            content[:at],
            content[:at] + content[at + chance.randint(1, 8) :],
            content[:at] + chance.choice(_SNIPPETS) + content[at:],
            content[:at] + bytes([chance.randrange(256)]) + content[at + 1 :],
            content[: number.start()] + chance.choice(_NUMBERS) + content[number.end() :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join([*lines[:line], chance.choice(lines), *lines[line:]]),
        ]
    )


def with_a_wrong_value(tables, chance):
    """`tables` with one value dropped, or swapped for another of theirs or for an absurd one."""
    tables = copy.deepcopy(tables)
    places = list(_places(tables))
    # Choosing a depth first keeps long lists of cells from drawing all the fire.
    depth = chance.choice(sorted({depth for depth, _, _ in places}))
    _, nest, key = chance.choice([place for place in places if place[0] == depth])
    _, other_nest, other_key = chance.choice(places)
    if (roll := chance.random()) < 0.15:
        del nest[key]
    else:
        nest[key] = copy.deepcopy(other_nest[other_key] if roll < 0.35 else chance.choice(_VALUES))
    return tables


def _places(nest, depth=0):
    for key in nest if isinstance(nest, dict) else range(len(nest)):
        yield depth, nest, key
        if isinstance(nest[key], dict | list):
            yield from _places(nest[key], depth + 1)
