import io
import json
import threading
from pathlib import Path

import pillow_heif
import pytest
from click.testing import CliRunner
from PIL import Image, ImageOps

import tilewright
from tests.games.cityblox.photographs import photograph
from tilewright import InputError, import_deck
from tilewright.cli.app import command

SEVERAL = "Bakery (school)\n##.\n.##\n\nTown hall:\n\n####\n# Kiosk\n#\n"


@pytest.fixture(autouse=True)
def box(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("box").mkdir()


@pytest.fixture(scope="module")
def taken():
    return photograph(0)


def run(*arguments):
    return CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False)


def cards_in(text, **options):
    Path("cards.txt").write_text(text)
    return import_deck("cards.txt", game="cityblox", **options).cards


def test_one_deck_is_made_from_every_kind_of_source(taken):
    Path("box/10.JPG").write_bytes(taken.content)
    Path("box/9.csv").write_text("x,x\n,x\n")
    Path("box/several.txt").write_text(SEVERAL, encoding="utf-16")
    Path("box/.hidden.jpg").write_text("no picture")
    Path("box/notes.md").write_text("no card")
    result = import_deck(["box", "box/9.csv"], "deck.toml", game="cityblox", picture="box/s.png")
    deck = tilewright.load("deck.toml").position
    assert deck == result.deck.position
    assert deck.deck
    assert [(it.name, it.kind, sorted(map(list, it.cutout.squares))) for it in deck.cards] == [
        ("9", None, [[0, 0], [0, 1], [1, 1]]),
        ("10", taken.kind, taken.cutout),
        ("Bakery", "school", [[0, 0], [0, 1], [1, 1], [1, 2]]),
        ("Town hall", None, [[0, 0], [0, 1], [0, 2], [0, 3]]),
        ("Kiosk", None, [[0, 0]]),
    ]
    assert Image.open("box/s.png").width > 1000


@pytest.mark.parametrize("kind", ["heic", "tif", "webp"])
def test_a_card_may_be_photographed_in_any_still_format(taken, kind):
    pillow_heif.register_heif_opener()
    photograph = ImageOps.exif_transpose(Image.open(io.BytesIO(taken.content)))
    ImageOps.contain(photograph, (640, 640)).save(f"box/card.{kind}")
    [card] = tilewright.import_deck("box", game="cityblox").cards
    assert (card.kind, card.cutout) == (taken.kind, taken.cutout)


def test_a_bad_source_costs_only_its_own_card(taken):
    Path("box/good.txt").write_text("##\n")
    Path("box/cut.jpg").write_bytes(taken.content[:5000])
    Path("box/words.png").write_text("words")
    Path("box/phone.heic").write_bytes(b"\0")
    Path("box/empty.txt").touch()
    Path("box/wide.txt").write_text("#" * 9)
    Image.new("1", (10_001, 10_000)).save("box/vast.png")
    Image.new("RGB", (1, 1)).save("box/dot.png")
    Path("bare").mkdir()
    result = run("import", "box", "bare", "gone.jpg", "--game=cityblox", "--out=d.toml", "--json")
    assert result.return_value == 2
    errors = {card["name"]: card.get("error") for card in json.loads(result.stdout)["cards"]}
    assert errors.pop("good") is None
    causes = {
        "cut": "damaged",
        "words": "not a PNG",
        "phone": "as PNG or JPEG",
        "empty": "empty",
        "wide": "larger than",
        "vast": "limit",
        "dot": "no whole card",
        "bare": "no photograph",
        "gone": "cannot be read",
    }
    assert errors.keys() == causes.keys()
    for name, cause in causes.items():
        assert name in errors[name] and cause in errors[name] and errors[name] in result.stderr
    assert [card.name for card in tilewright.load("d.toml").position.cards] == ["good"]


def test_a_faulty_row_is_no_title_and_is_blamed_by_its_line():
    first, second, third = cards_in("One\n##\n\nTwo\n####\n#ac#\n####\n\nThree\n#\n")
    assert "cards.txt, line 6" in second.error
    assert (first.error, third.error, third.name) == (None, None, "Three")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1\n##\n\n2\n#.#\n", ["1", "2"]),
        ("9\n##\n10\n#.#\n", ["9", "10"]),
        ("My deck\n\n#11\n##\n\n12.\n#.#\n", ["11", "12"]),
        ("Hut\n---\n##\n\nHall\n====\n#.#\n", ["Hut", "Hall"]),
        ("My deck\n=======\n\nHut\nby me\n##\n\nSchools\n\nHall\n#.#\n", ["Hut", "Hall"]),
        ("Hut\n11\n\nHall\n\n101\n", ["Hut", "Hall"]),
    ],
)
def test_titles_as_people_type_them(text, names):
    cards = cards_in(text)
    assert [card.name for card in cards] == names
    assert [card.cutout for card in cards] == [[[0, 0], [0, 1]], [[0, 0], [0, 2]]]


def test_marks_that_look_like_a_number_or_an_underline_stay_rows():
    assert cards_in("10\n11\n")[0].cutout == [[0, 0], [1, 0], [1, 1]]
    assert cards_in("Hut\n---\n-#-\n")[0].cutout == [[1, 1]]
    assert "line 2" in cards_in("##\n#2\n##\n")[0].error


def test_names_that_clash_are_told_apart():
    cards = cards_in("Hall\n#\nhall\n#\nHall-2\n#\nHall\n#\n")
    assert [card.name for card in cards] == ["Hall", "hall-3", "Hall-2", "Hall-4"]


def test_a_doubt_is_told_and_kept_in_the_deck():
    Path("two.txt").write_text("##\n\n###\n")
    result = run("import", "two.txt", "--game=cityblox", "--out=deck.toml")
    assert result.return_value == 0
    assert "give each a title" in result.stderr
    assert Path("deck.toml").read_text().startswith("# Check two: a blank line")


def test_a_deck_is_replaced_only_by_force_and_only_by_a_whole_one():
    Path("deck.toml").write_text("mine")
    Path("a.txt").write_text("##")
    with pytest.raises(InputError, match="--force"):
        import_deck("a.txt", "deck.toml", game="cityblox")
    assert import_deck("gone.txt", "deck.toml", game="cityblox", force=True).deck is None
    (stop := threading.Event()).set()
    assert import_deck("a.txt", "deck.toml", game="cityblox", force=True, stop=stop).deck is None
    assert Path("deck.toml").read_text() == "mine"
    import_deck("a.txt", "deck.toml", game="cityblox", force=True, lot="9x9")
    assert tilewright.load("deck.toml").position.lot == (9, 9)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"game": "tiling"}, "Use the game cityblox"),
        ({"kind": "shool"}, "Did you mean 'school'"),
        ({"rim": 0}, "the rim is 0"),
        ({"out": "deck.csv"}, ".toml"),
        ({"picture": "a.png"}, "would replace an input"),
    ],
)
def test_bad_usage_is_refused_before_any_work(options, words):
    with pytest.raises(InputError, match=words):
        import_deck("a.png", **{"game": "cityblox", **options})


def test_every_verb_reads_a_photograph_as_a_bare_card(taken):
    Path("card.jpg").write_bytes(taken.content)
    Path("card.txt").write_text("##\n##\n")
    (card,) = tilewright.load("card.jpg", game="cityblox").position.cards
    assert (card.kind, sorted(map(list, card.cutout.squares))) == (taken.kind, taken.cutout)
    for file in ("card.jpg", "card.txt"):
        listed = run("list", file, "--game=cityblox", "--kind=school", "--level=2B", "--json")
        assert json.loads(listed.stdout)["cards"]["card"]["kind"] == "school"
