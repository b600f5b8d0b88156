"""Each cure is applied to the file, which is then reported on again."""

import json
import tomllib
from itertools import combinations, product

import pytest

import tilewright
from tilewright.answers import Budget
from tilewright.cli.app import command
from tilewright.files import shipped_puzzles
from tilewright.games.cityblox.analysis.cutouts import Variants, islands_in
from tilewright.games.cityblox.position import BOX
from tilewright.geometry import Shape, regions
from tilewright.input.drawings import read_shape

TOWN = tomllib.loads(shipped_puzzles()["town"].read_text())["cards"]


def card(drawing, kind=None):
    return {"cutout": drawing.replace("/", "\n")} | ({"kind": kind} if kind else {})


def deck(**cards):
    return {"game": "cityblox", "deck": True, "cards": cards}


def flags_of(file):
    rows = tilewright.difficulty(file, threads=1).to_json()["puzzles"]
    return [(row["name"], flag) for row in rows for flag in row["flags"]]


def applied(file, cure):
    file = json.loads(json.dumps(file))
    if "card" in cure:
        file["cards"][cure["card"]] |= {key: cure[key] for key in ("kind", "cutout") if key in cure}
    if "reserve" in cure:
        file["reserve"] |= cure["reserve"]
    if "take_off" in cure:
        file["placements"] = [each for each in file["placements"] if each not in cure["take_off"]]
    return file


def troubles(file):
    return [(name, flag["kind"]) for name, flag in flags_of(file) if flag["kind"] != "note"]


@pytest.mark.parametrize(
    ("faulty", "kind", "change"),
    [
        (card("4x4", "school"), "mislabelled", "residence"),
        (card("6x4", "residence"), "note", "school"),
        (card("8x4", "residence"), "costly", "supermarket"),
        (card("2x2", "residence"), "mislabelled", 1),
        (card("#.#", "residence"), "broken", 1),
        (card("#.#"), "broken", 1),
        (card("####/#.##/####", "supermarket"), "island", 2),
        (card("###/#.#/###"), "island", 1),
        (card("#.#.#/#####/#.#.#", "residence"), "costly", 5),
        (card("##/#.", "residence"), "note", 1),
    ],
)
def test_a_cure_clears_a_cards_flags(faulty, kind, change):
    file = deck(a=faulty)
    flags = [flag for _, flag in flags_of(file)]
    assert kind in [flag["kind"] for flag in flags]
    cure = flags[0]["cure"]
    assert all(flag["cure"] == cure for flag in flags)
    assert (cure.get("kind") or len(cure["add"]) + len(cure["remove"])) == change
    assert not (flags_of if kind == "note" else troubles)(applied(file, cure))
    if "cutout" in cure:
        before, after = (set(read_shape(it["cutout"]).squares) for it in (faulty, cure))
        assert after == before - set(map(tuple, cure["remove"])) | set(map(tuple, cure["add"]))


def test_the_search_by_blocks_finds_what_trying_every_stud_does():
    cutout, lot = read_shape(["#.#.", "####", ".#.#"]), (3, 4)
    forms = [form for block in BOX if block.name != "corner" for form in block.forms]
    squares = list(product(*map(range, lot)))
    whole = Shape.rectangle(*lot)
    laid = [moved for form in forms for at in squares if (moved := form.moved(*at)).within(whole)]
    unions = {a | b for a, b in combinations(laid, 2) if not a.overlaps(b)}
    expected = {each for each in unions if len(regions(each)) == 1 and not islands_in(each)}
    found = list(Variants(cutout, lot, Budget()).of_blocks(forms, 2))
    distances = [len(set(each.squares) ^ set(cutout.squares)) for each in found]
    assert set(found) == expected and len(found) == len(expected)
    assert distances == sorted(distances)


def test_card_that_meets_the_rim_only_at_a_corner_is_an_island():
    assert [each.squares for each in islands_in(read_shape([".##", "#.#", "###"]))] == [((1, 1),)]
    assert not islands_in(read_shape(["#.#", "#.#", "###"]))


def test_a_mended_deck_is_sound_and_keeps_the_rest_of_its_file(tmp_path):
    cards = {name: TOWN[name] for name in list(TOWN)[::3]}
    cards |= {"twin": TOWN["cottage"], "comb": card("#.#.#./######/#.#.#.", "residence")}
    source, mended = tmp_path / "deck.toml", tmp_path / "mended.toml"
    source.write_text("# Mine\n" + tilewright.dumps(deck(**cards)))
    rows = tilewright.report(source, mend=mended, threads=1).puzzles
    flags = [flag for row in rows for flag in row.flags if flag.kind != "note"]
    assert {flag.kind for flag in flags} == {"alike", "costly", "unfair"}
    assert all(flag.cure for flag in flags) and mended.read_text().startswith("# Mine\n")
    assert tilewright.report(mended, threads=1).is_sound
    before, after = (tilewright.load(file).position.cards for file in (source, mended))
    assert [old != new for old, new in zip(before, after, strict=True)] == [
        any(flag.cure and flag.cure.changes.keys() > {"card"} for flag in row.flags) for row in rows
    ]
    with pytest.raises(tilewright.InputError, match="already exists"):
        tilewright.report(source, mend=mended)


@pytest.mark.parametrize(
    ("paths", "words"), [(["town", "trio"], "one file"), ("pentominoes-6x10", "no cures")]
)
def test_only_one_deck_is_mended(paths, words, tmp_path):
    with pytest.raises(tilewright.InputError, match=words):
        tilewright.report(paths, mend=tmp_path / "mended.toml")


def test_a_sound_card_that_is_stuck_is_cured_on_the_table():
    empty = dict.fromkeys((block.name for block in BOX), 0)
    short = deck(a=card("4x4", "residence")) | {"reserve": empty | {"2x4": 1}}
    wrong = {"card": "a", "piece": "1x1", "level": 1, "cells": [[1, 1]]}
    stuck = deck(a=card("4x4", "residence")) | {
        "reserve": empty | {"2x4": 2},
        "placements": [wrong],
        "height": 1,
    }
    for file, key, change in ((short, "reserve", {"2x4": 2}), (stuck, "take_off", [wrong])):
        (flag,) = (flag for _, flag in flags_of(file) if flag["kind"] == "broken")
        assert flag["cure"][key] == change
        assert not troubles(applied(file, flag["cure"]))


def test_strict_fails_on_a_trouble_and_not_on_a_note(tmp_path, capsys):
    def run(drawing, *flags):
        path = tmp_path / "deck.toml"
        path.write_text(f'game = "cityblox"\ncards.a = {{ kind = "school", cutout = "{drawing}" }}')
        arguments = ["report", str(path), "--out", str(tmp_path / "out"), "--threads", "1", *flags]
        return command.main(arguments, standalone_mode=False)

    assert (run("8x4", "--strict"), run("4x4"), run("4x4", "--strict")) == (0, 0, 1)
    said = " ".join(capsys.readouterr().out.split())
    assert "it needs 2 blocks, but a school should need 3. Cure: Make it a residence." in said
    (row,) = json.loads((tmp_path / "out/report.json").read_text())["puzzles"]
    assert row["flags"][0]["cure"] == {
        "text": "Make it a residence.",
        "card": "a",
        "kind": "residence",
    }
    assert "Make it a residence." in (tmp_path / "out/index.html").read_text()
