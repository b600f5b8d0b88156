import gzip
import random
import re
from collections import Counter
from functools import cache

import pytest
import xcover

from tests.mutation import mutated
from tilewright import InputError, convert, count, dumps, load, loads, score
from tilewright.geometry import CUBES
from tilewright.input.drawings import read_shape

BURRTOOLS = """<?xml version="1.0"?>
<puzzle version="2">
  <gridType type="0"/>
  <shapes>
    <voxel x="3" y="2" z="1" name="tray" type="0">####++</voxel>
    <voxel x="2" y="1" z="1" type="0">##</voxel>
    <voxel x="2" y="2" z="2" name="bend" type="0">#_#_#___</voxel>
    <voxel x="1" y="2" z="4" name="wall" type="0">########</voxel>
    <voxel x="2" y="2" z="2" name="unused cube" type="0">########</voxel>
  </shapes>
  <problems>
    <problem name="Mixed">
      <shapes><shape id="1" min="0" max="3"/><shape id="2"/></shapes>
      <result id="0"/>
      <bitmap/>
    </problem>
    <problem name="Dominoes">
      <shapes><shape id="1" count="4"/></shapes>
      <result id="3"/>
      <solutions><solution><assembly>0 0 0 0</assembly></solution></solutions>
    </problem>
  </problems>
</puzzle>
"""
MIXED = """
name = "Mixed"
board = ["###", "#??"]
pieces.S2 = { shape = "##", count = [0, 3] }
pieces.bend.shape = ["##", "#."]
"""
POLYCUBE = """# Two puzzles
D:xDim=4:yDim=3:zDim=1:oneSide
C:name=A:layout=0 0 0, 1 0 0, 0 1 0, 0 2 0  # y counts upwards
L:stationary=hole
# this line is the top row
. . . hole
. . hole hole
~L
L
B B B . one
B
~L
~D
D : xDim=1 : yDim=2 : zDim=2
L
A, A
B, B
~L
~D
"""


def burrtools(*changes, **options):
    text = BURRTOOLS
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return loads(text, name="a.xmpuzzle", **options)


def counted(puzzle):
    return count(puzzle, threads=1).count


def test_burrtools_plain_or_packed():
    assert burrtools() == loads(MIXED)
    assert loads(gzip.compress(BURRTOOLS.encode()), name="A.XMPUZZLE") == loads(MIXED)


def test_burrtools_problems_count_from_one(caplog):
    assert counted(burrtools(problem=2)) == 5
    assert not caplog.text.count("--problem")
    assert burrtools() == burrtools(problem=1)
    assert caplog.text.count("--problem") == 1
    with pytest.raises(InputError, match="holds 2 problems"):
        burrtools(problem=3)


def test_burrtools_colours_that_restrict_nothing():
    board, piece = ("####++", "#2##12#++"), (">##<", ">#1#<")
    pairs = (
        "<bitmap/>",
        '<bitmap><pair piece="0" result="1"/><pair piece="0" result="11"/></bitmap>',
    )
    assert burrtools(board) == burrtools(piece) == burrtools(board, piece, pairs) == loads(MIXED)


def test_burrtools_colours_keep_the_count_whatever_may_lie_on_what():
    chance = random.Random(3)
    for _ in range(40):
        board, ends = chance.choices(range(4), k=6), chance.choices(range(4), k=2)
        pairs = [(a, b) for a in (1, 2, 3) for b in (1, 2, 3) if chance.random() < 0.5]
        bitmap = "".join(f'<pair piece="{a - 1}" result="{b - 1}"/>' for a, b in pairs)
        puzzle = burrtools(
            ("####++", "".join(f"+{colour}" for colour in board)),
            (">##<", f">#{ends[0]}#{ends[1]}<"),
            ('min="0" max="3"/><shape id="2"', 'count="1"'),
            ("<bitmap/>", f"<bitmap>{bitmap}</bitmap>"),
        )
        spots = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]
        fits = {*pairs, *((0, n) for n in range(4)), *((n, 0) for n in range(4))}
        assert counted(puzzle) == sum(
            any({(ends[0], board[a]), (ends[1], board[b])} <= fits for a, b in (spot, spot[::-1]))
            for spot in spots
        )


def test_burrtools_solids_keep_their_handedness():
    screw = ('name="bend" type="0">#_#_#___', 'name="bend" type="0">###__#__')
    position = burrtools(screw, ('<result id="0"/>', '<result id="4"/>')).position
    # x to the right, y away from the eye and z upwards.
    assert position.piece_named["bend"].shape == read_shape("#.\n##\n\n..\n.#", CUBES)
    assert counted(burrtools(('<result id="3"/>', '<result id="4"/>'), problem=2)) == 9


@pytest.mark.parametrize(("marks", "ways"), [("######", 2), ("++++++", 2), ("_++++_", 0)])
def test_burrtools_flat_prisms_are_triangles(marks, ways):
    # Three triangles over three, from one that points down, are a bow tie and no hexagon.
    prisms = (
        ('gridType type="0"', 'gridType type="1"'),
        ('min="0" max="3"/><shape id="2"', 'count="3"'),
    )
    hexagon = f"_{marks[:3]}_{marks[3:]}"
    assert counted(burrtools(*prisms, ('x="3"', 'x="4"'), ("####++", hexagon))) == ways
    assert counted(burrtools(*prisms, ("####++", marks))) == 0


def test_burrtools_cap_on_holes():
    def capped(holes, *changes):
        return burrtools(('name="Mixed"', f'maxHoles="{holes}"'), *changes)

    # On "?#?" over "???", dominoes make 3 layouts of one, 8 of two and 3 of three.
    dominoes = ("####++", "+#++++"), ('<shape id="2"/>', "")
    assert [counted(capped(holes, *dominoes)) for holes in (0, 1, 2, 3, 4, 9)] == [
        3,
        3,
        11,
        11,
        14,
        14,
    ]
    with pytest.raises(InputError, match="maxHoles"):
        capped(1, ('<shape id="2"/>', '<shape id="2" min="0" max="1"/>'))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            '<gridType type="0"/>',
            '<gridType type="1"/>',
            "grid is of prisms, and 'bend' is not flat",
        ),
        ("####++", "#64###++", "limit of 63"),
        ('<gridType type="0"/>', '<gridType type="2"/>', "grid is of spheres"),
        ('<result id="0"/>', "", "no result"),
        ('<shape id="2"/>', '<shape id="9"/>', "not there"),
        ('<shape id="2"/>', '<shape id="0"/>', "variable cells"),
        ('min="0"', 'min="4"', "backwards"),
        ('min="0"', 'min="-1"', "0 or more"),
        ("####++", "####+", "do not fit its size"),
        ("####++", "______", "empty"),
        ('<puzzle version="2"', '<puzzle version="3"', "version 3"),
        ("</problems>", "", "line 23: this is not valid XML"),
    ],
)
def test_burrtools_refusals(old, new, words):
    with pytest.raises(InputError, match=words):
        burrtools((old, new))


def test_polycube_axes_stationary_pieces_and_copies():
    assert loads(POLYCUBE, name="a.def", problem=1).position == loads("""
        board = ["####", "###.", "##.."]
        turn = "rotate"
        pieces.A = { shape = ["#.", "#.", "##"], count = 2 }
        pieces.one.shape = "#"
    """).position  # fmt: skip


def test_polycube_mirror_images_are_copies_only_if_pieces_may_flip():
    text = POLYCUBE.replace("B B B . one\nB", "B B B . one\n. . B")
    assert len(loads(text, name="a.def").position.pieces) == 3
    assert len(loads(text.replace("oneSide", "oneSide=0"), name="a.def").position.pieces) == 2


def test_polycube_solids():
    text = "D:xDim=2:yDim=2:zDim=2\nL\nA A, A B\nA B, B B\n~L\n~D"
    puzzle = loads(text, name="a.def")
    assert [(piece.name, piece.most) for piece in puzzle.position.pieces] == [("A", 2)]
    assert counted(puzzle) == 4  # two tripods, at the ends of each diagonal


def test_polycube_flat_on_another_axis():
    assert counted(loads(POLYCUBE, name="a.def", problem=2)) == 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("name=A", "name=B", "line 10: the piece 'B' is defined twice"),
        ("0 2 0", "0 1 0", "line 3: .* a cell twice"),
        ("0 2 0", "0 2", "not a cell"),
        ("0 2 0", "0 1 1", "not flat"),
        ("layout", "layuot", "Did you mean 'layout'"),
        ("=hole", "=hole other", "'other' is not drawn"),
        ("# this line", "\n# this line", "outside the box"),
        (". one", "", "volume is 11, and the box's is 12"),
        ("zDim=1", "zDim=2", "oneSide"),
        ("B\n~L\n~D\nD", "B\n~D\nD", "line 9: this drawing never ends"),
        ("B, B\n~L\n~D", "B, B\n~L", "line 14: this puzzle never ends"),
    ],
)
def test_polycube_refusals(old, new, words):
    assert old in POLYCUBE
    with pytest.raises(InputError, match=words):
        loads(POLYCUBE.replace(old, new), name="a.def")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xmpuzzle", BURRTOOLS.encode()),
        ("a.xmpuzzle", gzip.compress(BURRTOOLS.encode(), mtime=0)),
        ("a.def", POLYCUBE.encode()),
        ("a.csv", b'Title,,\r\n,x,"x"\r\nx,x,1\r\n'),
        ("a.txt", "Title\n. # #\n■ # ?\n".encode()),
    ],
    ids=["xml", "gzip", "def", "csv", "txt"],
)
def test_a_mutated_file_is_read_or_refused(name, content):
    chance, outcomes = random.Random(1), Counter()
    options = {"pieces": "dominoes"} if name.endswith(("csv", "txt")) else {}
    for _ in range(250):
        try:
            puzzle = loads(mutated(content, chance), name=name, **options)
        except InputError as error:
            assert error.file == name
            assert error.cure
            outcomes["refused"] += 1
        else:
            assert loads(dumps(puzzle)).position == puzzle.position
            outcomes["read"] += 1
    assert outcomes["refused"] > 20


def parse_dlx(text):
    """The primary items' ranges, the secondary items and the options, by Knuth's rules."""
    items, *options = (line.split() for line in text.splitlines() if not line.startswith("|"))
    bar = items.index("|") if "|" in items else len(items)
    primary = {}
    for item in items[:bar]:
        least, most, name = re.fullmatch(r"(?:(?:(\d+):)?(\d+)\|)?([^:|]{1,8})", item).groups()
        primary[name] = int(least or most or 1), int(most or 1)
    secondary = items[bar + 1 :]
    names = {*primary, *secondary}
    assert primary and len(names) == len(items) - ("|" in items)
    assert all(re.fullmatch("[^:|]{1,8}", name) for name in secondary)
    for option in options:
        assert len(set(option)) == len(option) and set(option) <= names
        assert any(primary.get(item, (0, 0))[0] for item in option)
    return primary, secondary, options


def count_outside(primary, secondary, options):
    if set(primary.values()) != {(1, 1)}:
        return count_with_ranges(primary, secondary, options)
    # xcover cannot read an empty list of options, so it gets one more item, with its own.
    solutions = xcover.covers([*options, ["!"]], primary=[*primary, "!"], secondary=secondary)
    return sum(1 for _ in solutions)


def count_with_ranges(primary, secondary, options):
    """xcover has no ranges. This settles each other item in turn, and checks them at the end."""
    ranged = {item: ends for item, ends in primary.items() if ends != (1, 1)}
    order = sorted({*primary, *secondary} - set(ranged))

    @cache
    def ways(left, used):
        if not left:
            return all(
                low <= n <= high for n, (low, high) in zip(used, ranged.values(), strict=True)
            )
        item = min(left)
        found = ways(left - {item}, used) if item in secondary else 0
        for option in options:
            if item in option and left >= (items := set(option) - set(ranged)):
                more = tuple(n + (name in option) for n, name in zip(used, ranged, strict=True))
                found += ways(left - items, more)
        return found

    return ways(frozenset(order), (0,) * len(ranged))


def dlx_of(puzzle, tmp_path):
    convert(puzzle, tmp_path / "out.dlx", force=True)
    return parse_dlx((tmp_path / "out.dlx").read_text())


@pytest.mark.parametrize(
    ("source", "options", "published"),
    [
        ("3x20", {"pieces": "pentominoes"}, 8),
        ("4x4", {"pieces": "dominoes", "copies": 8}, 36),
        ("4x4", {"pieces": "tetrominoes", "copies": "any"}, 117),
    ],
)
def test_dlx_of_a_classic_is_plain_exact_cover(tmp_path, source, options, published):
    primary, secondary, rows = dlx_of(load(source, **options), tmp_path)
    assert set(primary.values()) == {(1, 1)}
    assert count_outside(primary, secondary, rows) == published


def random_tiling(chance):
    marks = chance.choice(["#", "####.", "##?", "?", "###?◣◥"])
    board = [
        "#" + "".join(chance.choices(marks, k=2)),
        *("".join(chance.choices(marks, k=3)) for _ in "ab"),
    ]
    shapes = ['"#"', '"##"', '"##"', '["##", "#."]', '"#.#"', *['"◣"', '"#◣"'] * ("◣" in marks)]
    names = ["A", "a very long name", "0,1", "a|b:c"]
    lines = [f"board = {board}"]
    for name in chance.sample(names, chance.randint(1, 3)):
        copies = chance.choice([1, 1, 2, [0, 1], [1, 3], [0, 2], '"any"', '"any"'])
        turn = chance.choice(["free", "rotate", "fixed"])
        shape = chance.choice(shapes)
        lines.append(f'pieces."{name}" = {{shape = {shape}, count = {copies}, turn = "{turn}"}}')
    if chance.random() < 0.3:
        lines.append('pieces.laid = {shape = "#", count = [1, 2]}')
        lines.append('placements = [{piece = "laid", cells = [[0, 0]]}]')
    return loads("\n".join(lines))


def test_dlx_keeps_the_count(tmp_path):
    chance, solvable = random.Random(7), 0
    for _ in range(120):
        puzzle = random_tiling(chance)
        if (ours := count(puzzle, at_most=2000, threads=1).count) is not None:
            assert count_outside(*dlx_of(puzzle, tmp_path)) == ours, dumps(puzzle)
            solvable += ours > 0
    assert solvable > 40


@pytest.mark.parametrize(
    "text",
    [
        'board = "3x3"\npieces = "trihexes"\ncount = "any"',
        'board = "2x3"\npieces = ["diamonds", "triamonds"]\ncount = "any"',
        'board = "2x2x3"\npieces = "tetracubes"\nuse = "some"',
        'board = "2x2x3"\ngrid = "spheres"\npieces = "trominoes"\ncount = "any"',
        'board = "3x4"\nwrap = "both"\npieces = "dominoes"\ncount = 6',
        'board = ["???", "???", "???"]\napart = "edges"\npieces = "dominoes"\ncount = "any"',
        'board = ["????", "????"]\napart = "corners"\nwrap = "columns"\npieces = "monominoes"\n'
        'count = [1, 2]\nplacements = "M"',
        'board = "2x3"\ncolours = ["rb.", "brr"]\n'
        'pieces.d = {shape = "##", colours = "rb", count = 3}',
        'board = "2x3"\npieces.a = {faces = [{shape = "#"}, {shape = "##"}], count = 4}',
    ],
)
def test_dlx_keeps_the_count_on_every_grid_and_under_every_rule(tmp_path, text):
    puzzle = loads(text)
    assert count_outside(*dlx_of(puzzle, tmp_path)) == counted(puzzle) > 0


def test_dlx_names_fit_on_a_long_thin_solid(tmp_path):
    primary, _, _ = dlx_of(load("11x11x101", pieces="monocubes"), tmp_path)
    assert len(primary) == 11 * 11 * 101 + 1


@pytest.mark.parametrize(("copies", "ways"), [(1, 1), (2, 0)])
def test_dlx_of_a_full_board(tmp_path, copies, ways):
    puzzle = loads('board = "1x2"\npieces = "dominoes"\nplacements = "DD"', copies=copies)
    assert count_outside(*dlx_of(puzzle, tmp_path)) == ways


def test_dlx_names_fit_on_the_longest_board(tmp_path):
    primary, _, _ = dlx_of(loads(f'board = "..◣{"." * 39_998}◣"\npieces = "monabolos"'), tmp_path)
    assert max(map(len, primary)) == 8


def test_what_dlx_cannot_express_is_refused(tmp_path):
    illegal = loads('board = "1x3"\npieces = "dominoes"\nplacements = "DDD"')
    assert score(illegal).status == "illegal"
    for puzzle in (illegal, loads("##", game="cityblox")):
        with pytest.raises(InputError, match="cannot express"):
            convert(puzzle, tmp_path / "out.dlx")
    assert not list(tmp_path.iterdir())


def test_burrtools_ignores_a_cap_on_holes_where_no_piece_has_a_range():
    fixed = ("####++", "++++++"), ('min="0" max="3"', 'count="1"'), ('<shape id="2"/>', "")
    assert counted(burrtools(('name="Mixed"', 'maxHoles="0"'), *fixed)) == 7


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        *((it, it, "Кот") for it in ("windows-1251", "Shift_JIS", "UTF-16", "UTF-16BE", "UTF-32")),
        ("ISO-8859-2", "ISO-8859-2", "Łódź"),
        *(("UTF-8", it, "Café") for it in ("utf-16", "utf-8-sig", "cp1252")),
    ],
)
def test_burrtools_in_a_declared_encoding_or_saved_anew(declared, saved, name):
    text = BURRTOOLS.replace("?>", f' encoding="{declared}"?>').replace("Mixed", name)
    assert loads(text.encode(saved), name="a.xmpuzzle").name == name
    assert loads(text, name="a.xmpuzzle").name == name
