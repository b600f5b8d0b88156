import threading
from pathlib import Path

import pytest

import tilewright
from tests.games.tiling.puzzles import with_any, with_set

STORED = Path(__file__).with_name("pentominoes-3x20.format-1.checkpoint")


def interrupted(puzzle, path, ticks, **options):
    stop, seen = threading.Event(), []

    def progress(report):
        seen.append(report)
        if len(seen) >= ticks:
            stop.set()

    return tilewright.count(puzzle, checkpoint=path, stop=stop, progress=progress, **options)


@pytest.mark.parametrize(
    ("puzzle", "count", "distinct"),
    [
        (lambda: with_set("6x10", "pentominoes"), 9356, 2339),
        (lambda: with_any("14x14", "##"), 112202208776036178000000, None),
        (lambda: with_set("2x3x10", "pentominoes"), 96, 12),
    ],
)
def test_a_count_that_is_stopped_again_and_again_comes_out_exact(
    tmp_path, monkeypatch, puzzle, count, distinct
):
    monkeypatch.setattr("tilewright.bitboard.count.counting._STEPS", 50_000)
    monkeypatch.setattr("tilewright.bitboard.count.counting._LAST_LOOK_STEPS", 1)
    path, runs = tmp_path / "count.checkpoint", 1
    options = {"distinct": distinct is not None, "threads": 2}
    while (answer := interrupted(puzzle(), path, 4, **options)).status == "unknown":
        runs += 1
        assert runs < 100
    assert runs > 1
    assert (answer.count, answer.distinct) == (count, distinct)
    assert tilewright.count(puzzle(), checkpoint=path, time_limit=0).count == count


def test_a_checkpoint_of_format_1_resumes(tmp_path):
    path = tmp_path / "count.checkpoint"
    path.write_bytes(STORED.read_bytes())
    assert tilewright.count("pentominoes-3x20", checkpoint=path).count == 8


def test_another_puzzles_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "count.checkpoint"
    path.write_bytes(STORED.read_bytes())
    with pytest.raises(tilewright.InputError, match="another puzzle"):
        tilewright.count("pentominoes-4x15", checkpoint=path)
    assert path.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"notes of my own",
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b'"found": "0x0"', b'"found": "0x1"'),
        lambda content: content[:-700] + bytes([content[-700] ^ 1]) + content[-699:],
    ],
)
def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path, damage):
    path = tmp_path / "count.checkpoint"
    path.write_bytes(damaged := damage(STORED.read_bytes()))
    with pytest.raises(tilewright.InputError, match="damaged"):
        tilewright.count("pentominoes-3x20", checkpoint=path)
    assert path.read_bytes() == damaged
