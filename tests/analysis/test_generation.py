import threading
from collections import Counter
from pathlib import Path

import pytest

import tilewright
from tests.analysis.small_tilings import turned
from tests.render.pdfs import needs_poppler, texts
from tilewright.analysis import generation
from tilewright.analysis.quotas import read_quotas
from tilewright.geometry import SQUARES
from tilewright.grading import GRADES

STRIP = 'board = "2x3"\npieces.domino = { shape = "1x2", count = "any" }'


def forms_of(position):
    images = (turned(position, way) for way in SQUARES.symmetries)
    return {(image.board, frozenset(shape for _, shape in image.laid)) for image in images}


@pytest.mark.parametrize("grade", GRADES)
def test_each_challenge_has_one_completion_and_its_grade(grade, tmp_path):
    made = tilewright.generate("pentominoes-6x10", 2, tmp_path, grade=grade.upper(), threads=1)
    puzzles = [tilewright.load(new.file) for new in made.puzzles]
    assert made.status == "solved" and len(puzzles) == 2
    for puzzle, new in zip(puzzles, made.puzzles, strict=True):
        assert 0 < len(puzzle.position.laid) < 12
        assert tilewright.count(puzzle, engine="cp-sat", threads=1).count == 1
        [row] = tilewright.difficulty(puzzle).puzzles
        assert (row.grade, row.difficulty) == (grade, new.difficulty)
    assert not forms_of(puzzles[0].position) & forms_of(puzzles[1].position)
    assert Path(made.sheet).read_bytes().startswith(b"%PDF")


def test_the_seed_decides_and_the_threads_do_not(tmp_path):
    def files(seed, threads):
        out = tmp_path / f"{seed}-{threads}"
        tilewright.generate("pentominoes-6x10", 2, out, grade="easy", seed=seed, threads=threads)
        return {path.name: path.read_bytes() for path in out.iterdir()}

    assert files(1, 1) == files(1, 3) != files(2, 1)


def test_it_ends_when_there_are_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(generation, "_FRUITLESS_ATTEMPTS", 40)
    made = tilewright.generate(tilewright.loads(STRIP), 50, tmp_path, threads=1)
    forms = [forms_of(tilewright.load(new.file).position) for new in made.puzzles]
    assert made.status == "unknown" and 0 < len(forms) < 50
    assert len(set().union(*forms)) == sum(map(len, forms))


def test_a_stop_keeps_what_was_made(tmp_path):
    stop = threading.Event()
    made = tilewright.generate(
        "pentominoes-6x10", 50, tmp_path, threads=1, stop=stop, progress=lambda _: stop.set()
    )
    assert made.status.exit_code == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["challenge-01.toml", "sheet.pdf"]


def test_a_stop_leaves_an_earlier_set_whole(tmp_path):
    (earlier := tmp_path / "sheet.pdf").write_text("earlier")
    stop = threading.Event()
    made = tilewright.generate(
        "pentominoes-6x10", 50, tmp_path, threads=1, stop=stop, progress=lambda _: stop.set()
    )
    assert made.status.exit_code == 3 and "stays whole" in made.notices[0]
    assert list(tmp_path.iterdir()) == [earlier] and earlier.read_text() == "earlier"


def test_a_folder_in_the_way_is_named_and_nothing_is_written(tmp_path):
    (folder := tmp_path / "sheet.pdf").mkdir()
    with pytest.raises(tilewright.InputError, match="in the way"):
        tilewright.generate("pentominoes-6x10", 1, tmp_path, threads=1)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (STRIP.replace("2x3", "3x3"), {}, "no tiling"),
        (STRIP, {"grade": "wizard"}, "unknown grade"),
        (STRIP, {"number": 10**9}, "limit"),
        (STRIP, {"number": None}, "how many"),
        (STRIP, {"grade": "easy=2,hard=3"}, "add up to 5"),
        (STRIP, {"grade": "easy=1,easy=1"}, "twice"),
        (STRIP, {"grade": "easy=-1"}, "no number"),
        (STRIP, {"subsets": 13}, "limit"),
        (STRIP, {"pieces_each": 1}, "from 2 to 8"),
        (STRIP, {"pitch": 100}, "larger than the page"),
        (STRIP, {"number": 0}, "1 or more"),
        (STRIP, {"kind": "school"}, "no option 'kind'"),
    ],
)
def test_refusals_write_nothing(text, options, words, tmp_path):
    with pytest.raises(tilewright.InputError, match=words):
        tilewright.generate(tilewright.loads(text), out=tmp_path, **{"number": 1} | options)
    assert not list(tmp_path.iterdir())


def test_the_source_is_never_replaced(tmp_path):
    (source := tmp_path / "challenge-01.toml").write_text(STRIP)
    with pytest.raises(tilewright.InputError, match="would replace"):
        tilewright.generate(source, 1, tmp_path)
    assert source.read_text() == STRIP


@pytest.mark.parametrize(("options", "blocks"), [({"kind": "school"}, 3), ({"blocks": 6}, 6)])
def test_each_card_needs_exactly_its_blocks(options, blocks, tmp_path):
    made = tilewright.generate("town", 3, tmp_path, threads=1, **options)
    assert len(made.puzzles) == 3 and tilewright.report(tmp_path, threads=1).is_sound
    for new in made.puzzles:
        cornerless = tilewright.loads(Path(new.file).read_text() + "\n[reserve]\ncorner = 0\n")
        answer = tilewright.best(cornerless, height=1, engine="cp-sat", threads=1)
        assert (answer.status, answer.value) == ("optimal", blocks)
        [row] = tilewright.difficulty(new.file).puzzles
        assert (row.name, row.grade) == (new.name, new.grade)


@pytest.mark.parametrize(
    ("number", "grades", "quotas"),
    [
        (None, "Hard = 2, easy=3,", {"easy": 3, "hard": 2}),
        (None, {"easy": 1, "expert": 0}, {"easy": 1}),
        (5, "easy,hard", {"easy": 3, "hard": 2}),
        (5, "easy=1,hard", {"easy": 1, "hard": 4}),
    ],
)
def test_grades_are_read_as_they_are_typed(number, grades, quotas):
    assert list(read_quotas(number, grades).items()) == list(quotas.items())


def test_a_report_finds_a_graded_set_as_asked_and_none_alike(tmp_path):
    made = tilewright.generate("pentominoes-6x10", out=tmp_path, grade="easy=3,medium=2", threads=1)
    rows = tilewright.report(tmp_path, threads=1).puzzles
    assert made.status == "solved" and Counter(r.grade for r in rows) == {"easy": 3, "medium": 2}
    assert not [flag for row in rows for flag in row.flags if flag.kind == "alike"]


def test_a_set_never_uses_one_tiling_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(generation, "_FRUITLESS_ATTEMPTS", 10)
    two_tilings = tilewright.loads('board = "3x5"\npieces = "L,N,V"')
    distinct = tilewright.count(two_tilings, distinct=True).distinct
    made = tilewright.generate(two_tilings, 9, tmp_path, threads=1)
    assert 0 < len(made.puzzles) <= distinct and "Made only" in made.notices[0]


@needs_poppler
@pytest.mark.parametrize(
    ("source", "subsets", "each"),
    [
        ("pentominoes-6x10", 6, 3),
        ("tetrahexes", 2, 3),
        ('board = "5x5"\npieces = ["trominoes", "tetrominoes", "L,P,U"]', 4, 3),
    ],
)
def test_a_card_has_exactly_its_choices(source, subsets, each, tmp_path):
    source = tilewright.loads(source) if "=" in source else source
    made = tilewright.generate(source, 2, tmp_path, subsets=subsets, pieces_each=each, threads=1)
    assert made.status == "solved"
    for new in made.puzzles:
        choices = tilewright.count(new.file, by_pieces=True, engine="cp-sat", threads=1).by_pieces
        assert [len(choice["pieces"]) for choice in choices] == [each] * subsets
    _, opening, cards, _ = texts(made.sheet)
    assert "numbered row" in opening and cards.split().count(str(subsets)) >= 2


def test_it_says_what_it_replaced_and_what_else_is_there(tmp_path):
    assert not tilewright.generate("pentominoes-6x10", 2, tmp_path, threads=1).notices
    again = tilewright.generate("pentominoes-6x10", 1, tmp_path, force=True, threads=1)
    replaced, others = again.notices
    assert replaced.startswith("Replaced challenge-01.toml and sheet.pdf")
    assert others.endswith("did not write: challenge-02.toml.")


def test_a_grade_out_of_reach_does_not_starve_the_others(tmp_path, monkeypatch):
    attempt, stop, tried = generation._attempt, threading.Event(), []

    def never_a_starter(game, plan, grade, seed, budget):
        tried.append(grade)
        if tried.count("starter") == 50:
            stop.set()
        return None if grade == "starter" else attempt(game, plan, grade, seed, budget)

    monkeypatch.setattr(generation, "_attempt", never_a_starter)
    made = tilewright.generate(
        "pentominoes-6x10", out=tmp_path, grade="starter=1,easy=2", threads=1, stop=stop
    )
    assert [new.grade for new in made.puzzles] == ["easy", "easy"]
    assert made.notices[0].startswith("Made only 0 of 1 starter")
