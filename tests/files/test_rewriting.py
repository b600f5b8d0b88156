import pytest

from tilewright import dumps, load, loads, play, save

LOT = '''\
# Sunday's game
Game = "City Blox"   # the box in the hall
extra notches = False
pile = ["corner", "1x1"]  # Ann set this one

[Reserve]
corner = 4 #\tcounted twice
1x1 = 9

# The hard one.
[cards.twins]
cutout = """
##.##
#..#.
.....
"""
'''
LEFT = {"piece": "corner", "cells": [[0, 0], [0, 1], [1, 0]]}
RIGHT = {"piece": "corner", "cells": [[0, 3], [0, 4], [1, 3]]}
DEAL = 'game = "tangram-city"\nboard = "2x2"\nrounds = [2]\norder = ["a", "b"]\n'
BOX = '[tiles]\na = "##"\nb = "#"\n'
SKIP = {"piece": "a", "skip": True}


def text_after(text, *moves, **options):
    for move in moves:
        after = play(loads(text), move, **options)
        text = dumps(after)
        assert loads(text).position == after.position
    return text


def test_only_the_lines_of_changed_keys_change():
    lines = text_after(LOT, LEFT, RIGHT).splitlines()
    gone = [line for line in LOT.splitlines() if line not in lines]
    assert gone == ['pile = ["corner", "1x1"]  # Ann set this one', "corner = 4 #\tcounted twice"]
    assert {"# Ann set this one", "corner = 2 #\tcounted twice"} <= set(lines)


def test_new_keys_do_not_part_a_heading_from_its_comment():
    text = LOT.replace("corner = 4 #\tcounted twice\n", "").replace("[Res", "# Left:\n[Res")
    after = play(loads(text), LEFT, pile="1x1")
    assert "]\n\n# Left:\n[Reserve]" in dumps(after)


def test_undo_gives_the_text_back():
    once = text_after(LOT, LEFT)
    assert dumps(play(loads(text_after(once, RIGHT)), undo=True)) == once


def test_blocks_drawn_as_letters_stay_drawn_until_one_comes_off():
    text = text_after(drawn := LOT + 'built = "AA\\nA."\n', RIGHT)
    assert 'built = "AA\\nA."' in text
    assert text.count("piece =") == 1
    assert "piece =" not in dumps(play(loads(text), undo=True))
    bare = dumps(play(loads(drawn), undo=True))
    assert not loads(bare).position.built
    assert bare.endswith(LOT[LOT.index("# The hard one.") :])


def test_placements_under_headings_get_one_more():
    text = f'{DEAL}\n[[placements]]  # ouch\npiece = "a"\nskip = true\n\n# Our box\n{BOX}'
    text = text_after(text, {"piece": "b", "cells": [[0, 0]], "colour": "red"})
    assert text.count("[[placements]]") == 2
    assert "[[placements]]  # ouch" in text
    assert "# Our box\n[tiles]" in text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        *((it, "# Café") for it in ("utf-8", "cp1252", "mac_roman")),
        *((it, "\ufeff# Café") for it in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-be")),
        *((it, "# ЕЩЕ Большая партия") for it in ("cp1251", "cp866", "koi8-r")),
        ("shift_jis", "# 日曜日、ゲーム"),
    ],
)
def test_a_played_file_keeps_its_encoding_mark_and_line_ends(encoding, comment, line_end, tmp_path):
    def saved(text):
        return f"{comment}\n{text}".replace("\n", line_end).encode(encoding)

    (path := tmp_path / "lot.toml").write_bytes(saved(LOT))
    after = play(path, LEFT)
    for out in (path, tmp_path / "next.toml"):
        save(after, out)
        assert out.read_bytes() == saved(text_after(LOT, LEFT))
        assert load(out).position == after.position


def test_each_line_keeps_its_own_end(tmp_path):
    content = LOT.replace("\n", "\r\n", 3).rstrip().encode()
    (path := tmp_path / "lot.toml").write_bytes(content)
    save(play(path, LEFT), path)
    assert path.read_bytes().startswith(content[: content.index(b"pile")])
    assert path.read_bytes().endswith(content[content.index(b"1x1 = 9") :])


def test_a_character_that_the_encoding_lacks_is_escaped(tmp_path):
    (tmp_path / "box.toml").write_text('[tiles]\n"дом" = "##"\nb = "#"\n', "utf-8")
    text = '# Café\ngame = "tangram-city"\nboard = "2x2"\nrounds = [2]\ntiles = "box.toml"\n'
    (path := tmp_path / "deal.toml").write_text(text, "cp1252")
    save(after := play(path, {"piece": "дом", "skip": True}, order="дом,b"), path)
    assert path.read_text("cp1252").startswith(text)
    assert load(path).position == after.position


def test_a_file_of_tiles_is_named_from_the_new_folder_or_pasted_in(tmp_path):
    (tmp_path / "box.toml").write_text(BOX)
    (game := tmp_path / "game.toml").write_text(f'{DEAL}tiles = "box.toml"  # ours\n')
    after = play(game, SKIP)
    for out, link in ((game, "box.toml"), (tmp_path / "later/next.toml", "../box.toml")):
        save(after, out)
        assert f'tiles = "{link}"  # ours' in out.read_text()
        assert load(out).position == after.position
    assert loads(dumps(after)).position == after.position
    assert "# ours" in dumps(after)


def test_a_named_set_stays_named():
    text = 'board = "3x20"\npieces = "pentominoes"\n'
    move = {"piece": "I", "cells": [[0, column] for column in range(5)]}
    assert text_after(text, move).startswith(f"{text}placements = [")


def test_options_are_written_but_a_chosen_card_loses_no_other():
    text = LOT.replace('Game = "City Blox"', "") + '[cards.hut]\ncutout = "1x1"\n'
    after = play(loads(text, game="cityblox", card="hut", height=2), threads=1)
    position = loads(dumps(after)).position
    assert (len(position.cards), position.height) == (2, 2)
    assert [block.card for block in position.built] == ["hut"]


TOWN = 'game = "cities"\ntiles = { start = "pw/rb" }\nfeatures = ["water:heron", "park:bench"]\n'
START = '{piece="start", at=[0,0]}'
HERON = {"feature": "water:heron", "space": [0, 1]}
BENCH = {"feature": "park:bench", "space": [0, 0]}


@pytest.mark.parametrize("typed", ["[{}]", "[\n  {} ]", "[ # ours\n  {}, ]", "[{}\n]"])
def test_a_list_of_tables_never_outgrows_its_line(typed):
    text = text_after(f"{TOWN}placements = {typed.format(START)}\n", HERON, BENCH)
    assert max(map(len, text.splitlines())) <= 100
    assert START in text
    assert ("# ours" in text) == ("# ours" in typed)


@pytest.mark.parametrize("comment", ["", "# face up\n"])
def test_a_long_list_of_names_is_wrapped(comment):
    text = f'game = "tangram-city"\ntiles = "sample"\norder = ["shard", {comment}]  # so far\n'
    rest = [tile.name for tile in loads(text).position.tiles if tile.name != "shard"]
    text = text_after(text, {"piece": "shard", "skip": True}, draw=rest)
    assert max(map(len, text.splitlines())) <= 100
    assert "]  # so far" in text
    assert comment in text


@pytest.mark.parametrize(
    "offers", ['offers = [{ features = ["wild"] }]\n', '\n[[offers]]\nfeatures = ["wild"]\n']
)
def test_a_new_market_keeps_nothing_of_the_old_but_its_spacing(offers):
    market = [{"tiles": {"quay": "pp/ww"}}, {"buildings": {"red": 2}}]
    text = text_after(f"{TOWN}placements = [{START}]\n{offers}", HERON, offers=market)
    assert text.count("features") == 1
    assert text.count("[[offers]]") == text.count("\n\n[[offers]]")


SCATTERED = """\
board = "2x3"
[pieces]
bar.shape = "##"  # long
dot.shape = "#\\n"
# enough of these
bar.count = 2
dot . count = 2
[[placements]]
piece = "dot"
cells = [[0, 0]]
"""


def test_scattered_keys_stay_where_and_as_they_were_typed():
    assert text_after(SCATTERED, {"piece": "dot", "cells": [[1, 0]]}).startswith(SCATTERED)


def test_a_changed_drawing_is_still_drawn(tmp_path):
    (path := tmp_path / "a.toml").write_text('board = "2x2"  # ours\npieces = "dominoes"\n')
    save(load(path, without=["0,0"]), path)
    assert path.read_text().startswith('board = """\n.#\n##\n"""  # ours\n')
