"""Nothing is written over unasked, by any verb."""

import errno
import ntpath
import os
import time
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner
from PIL import Image

import tilewright as tw
from tilewright import InputError, analysis
from tilewright.api import importing, verbs
from tilewright.cli import playing
from tilewright.cli.app import command
from tilewright.files import Outputs, loading, rewriting

LOT = 'game = "cityblox"\n[cards.hut]\ncutout = "1x3"\n'
DEAL = (
    'game = "tangram-city"\nboard = "2x2"\nrounds = [2]\norder = ["a", "b"]\ntiles = "box.toml"\n'
)
MOVE = "--move=piece='1x2',cells=[[0,0],[0,1]]"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("lot.toml", "deck.toml", "locked.toml", "locked.png", "locked.pdf"):
        Path(name).write_text(LOT)
    for locked in Path().glob("locked.*"):
        locked.chmod(0o444)
    Path("deal.toml").write_text(DEAL)
    Path("box.toml").write_text('[tiles]\na = "##"\nb = "#"\n')
    Path("answer.svg").write_text('{"placements": []}')
    Path("board.csv").write_text("#,#\n#,#\n")
    Path("photos").mkdir()
    Path("photos/hut.txt").write_text("##\n")
    cat = Image.new("L", (200, 200), "white")
    cat.paste(0, (50, 50, 150, 150))
    cat.save("cat.png")
    cat.save("photos/card.png")
    Path("link.png").symlink_to("cat.png")
    Path("lot.pdf").symlink_to("lot.toml")
    os.link("cat.png", "twin.png")
    Path("made").mkdir()
    Path("made/challenge-01.toml").write_text('board = "3x20"\npieces = "pentominoes"\n')
    Path("made/report.csv").write_text("#,#\n")


def run(line):
    result = CliRunner().invoke(
        command, line.split(), standalone_mode=False, catch_exceptions=False
    )
    return result.return_value


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play trio --out deck.toml", "--force"),
        ("convert lot.toml deck.toml", "--force"),
        ("import photos --game cityblox --out deck.toml", "--force"),
        ("generate pentominoes-3x20 --number 2 --out made", "--force"),
        ("generate made/challenge-01.toml --number 1 --out made --force", "an input"),
        *((f"{verb} cat.png --picture cat.png", "an input") for verb in ("solve", "hint", "list")),
        ("solve cat.png --all --picture link.png", "an input"),
        ("best link.png --picture photos/../cat.png", "an input"),
        ("score cat.png --picture twin.png", "an input"),
        ("play cat.png --out new.toml --picture cat.png", "an input"),
        ("score lot.toml --answer answer.svg --picture answer.svg", "an input"),
        ("play lot.toml --answer answer.svg --out answer.svg", "cannot hold a game"),
        ("play lot.toml --answer answer.svg --picture answer.svg", "an input"),
        ("play deal.toml --out box.toml --force", "an input"),
        ("convert deal.toml box.toml --force", "an input"),
        ("convert lot.toml ./lot.toml --force", "an input"),
        ("simulate deal.toml --log box.toml", "an input"),
        ("count board.csv --pieces pentominoes --checkpoint board.csv", "an input"),
        ("import photos --game cityblox --out new.toml --picture photos/card.png", "an input"),
        ("report made/report.csv --out made", "an input"),
        ("report made --out made", "an input"),
        ("print lot.toml --out lot.pdf", "an input"),
        ("print lot.toml --out locked.pdf", "read-only"),
        ("simulate lot.toml --log deck.toml", "a position"),
        ("count 2x1..3 --pieces pentominoes --csv deck.toml", "a position"),
        ("count 2x1..3 --pieces pentominoes --csv a.png --picture ./a.png", "two outputs"),
        ("count pentominoes-3x20 --checkpoint a.png --picture a.png", "two outputs"),
        ("simulate lot.toml --log a.svg --picture made/../a.svg", "two outputs"),
        ("play locked.toml --out locked.toml", "read-only"),
        ("play lot.toml --out locked.toml --force", "read-only"),
        ("convert lot.toml locked.toml --force", "read-only"),
        ("solve lot.toml --picture locked.png", "read-only"),
        ("solve lot.toml --picture lot.toml/a.png", "not a folder"),
    ],
)
def test_a_refusal_comes_before_the_work_and_changes_nothing(line, words, monkeypatch):
    def work(*_, **__):
        pytest.fail("the work began")

    for module, name in (
        (verbs, "_answered"),
        (verbs, "solutions"),
        (playing, "make_move"),
        (analysis.generation, "run_jobs"),
        (analysis.reporting, "run_jobs"),
        (analysis.simulation, "run_jobs"),
        (importing, "_cards_in"),
    ):
        monkeypatch.setattr(module, name, work)
    before = snapshot()
    with pytest.raises(InputError, match=words) as refusal:
        run(line)
    assert ("--force" in str(refusal.value)) == (words == "--force")
    assert snapshot() == before


def test_a_game_is_played_on_in_its_own_file_and_begun_again_only_by_force():
    assert run(f"play lot.toml {MOVE} --out game.toml") == 0
    begun = Path("game.toml").read_bytes()
    assert run(f"play game.toml --undo --out {Path.cwd() / 'game.toml'}") == 0
    assert Path("game.toml").read_bytes() != begun
    assert run(f"play lot.toml {MOVE} --out game.toml --force") == 0
    assert Path("game.toml").read_bytes() == begun


def test_a_shipped_puzzle_is_an_input(monkeypatch):
    monkeypatch.setattr(loading, "shipped_puzzles", lambda: {"ours": Path("lot.toml").resolve()})
    with pytest.raises(InputError, match="an input"):
        run(f"play ours {MOVE} --out lot.toml --force")


def test_the_library_keeps_the_same_rules():
    before = snapshot()
    with pytest.raises(InputError, match="an input"):
        tw.picture(tw.load("cat.png"), "link.png")
    with pytest.raises(InputError, match="an input"):
        tw.save("deal.toml", "box.toml")
    with pytest.raises(InputError, match="read-only"):
        tw.save("lot.toml", "locked.toml")
    tw.save(tw.load("lot.toml"), "lot.toml")
    assert snapshot() == before
    tw.save("deal.toml", "deck.toml")
    assert tw.load("deck.toml").game == "tangram-city"


def test_a_contact_sheet_among_the_sources_is_made_afresh():
    Path("photos/card.png").unlink()
    for _ in range(2):
        imported = tw.import_deck("photos", game="cityblox", picture="photos/sheet.png")
        assert [card.name for card in imported.cards] == ["hut"]


def test_a_report_among_its_puzzles_is_made_afresh():
    Path("hut").mkdir()
    Path("hut/lot.toml").write_text(LOT)
    for _ in range(2):
        assert [row.name for row in tw.report("hut", "hut", threads=1).puzzles] == ["hut"]


def test_a_position_that_appears_during_the_work_is_kept():
    outputs = Outputs(positions=[path := Path("new.toml")])
    path.write_text("theirs")
    with pytest.raises(InputError, match="--force"):
        outputs.write({path: "ours"})
    assert path.read_text() == "theirs"


@pytest.fixture
def lock(monkeypatch):
    """As on Windows, where a file that another program has open cannot be replaced."""
    refusals, replace = {}, Path.replace

    def locked_replace(source, target):
        if next(refusals.get(target.name, iter(())), False):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked_replace)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    return lambda name, *tries: refusals.update({name: iter(tries or [True] * 99)})


@pytest.mark.parametrize("name", ["index.html", "report.json", "report.csv"])
def test_a_locked_file_leaves_the_earlier_report_whole(lock, name):
    Path("made/index.html").write_text("earlier")
    before = snapshot()
    lock(name)
    with pytest.raises(InputError, match=f"{name}: cannot be written.*Close it"):
        tw.report("lot.toml", "made", threads=1)
    assert snapshot() == before


def test_a_move_and_its_picture_are_written_together(lock):
    before = snapshot()
    lock("lot.toml")
    with pytest.raises(InputError, match="cannot be written"):
        run(f"play lot.toml {MOVE} --out lot.toml --picture cat.png")
    assert snapshot() == before


def test_a_brief_lock_is_waited_out(lock):
    lock("lot.toml", True, True)
    assert run(f"play lot.toml {MOVE} --out lot.toml") == 0
    assert "placements" in Path("lot.toml").read_text()


def test_a_file_that_cannot_be_put_back_is_kept_and_named(lock):
    lock("lot.toml", False, *[True] * 99)
    lock("deck.toml")
    paths = [Path("lot.toml"), Path("deck.toml")]
    with pytest.raises(InputError, match=r"Rename .*\.old to lot\.toml"):
        Outputs(positions=paths, force=True).write(dict.fromkeys(paths, "new"))
    assert [copy.read_text() for copy in Path().glob(".*.old")] == [LOT]


@pytest.mark.parametrize(
    ("folder", "link"), [("C:/games/new", "../box.toml"), ("D:/new", "C:/games/box.toml")]
)
def test_a_file_on_another_drive_is_named_in_full(folder, link, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", ntpath.relpath)
        found = rewriting._link(PureWindowsPath("C:/games/box.toml"), PureWindowsPath(folder))
    assert found == link
