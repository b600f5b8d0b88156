from collections import Counter
from statistics import correlation

import numpy as np
import pytest

import tilewright
from tilewright.analysis.reporting import graded
from tilewright.answers import Budget
from tilewright.games.cityblox.analysis import decks
from tilewright.games.cityblox.analysis.dealing import deal
from tilewright.games.cityblox.analysis.fairness import Tally
from tilewright.input.drawings import write_drawing

TOWN = tilewright.load("town").position


def ranks(values):
    return np.argsort(np.argsort(values)).tolist()


def test_a_deal_has_a_card_of_each_kind_and_none_twice():
    deals = deal(TOWN, 4, 300, seed=0)
    kinds = {tuple(TOWN.cards[number].kind for number in hand) for hand in deals.reshape(-1, 3)}
    assert kinds == {("residence", "school", "supermarket")}
    assert all(len(set(table.flat)) == 12 for table in deals)
    assert set(Counter(deals.flat).values()) == {100}


@pytest.mark.parametrize(("games", "verdict"), [(12, "unsettled"), (3000, "unfair")])
def test_a_card_that_always_wins_is_unfair_once_there_are_games_enough(games, verdict):
    deals = deal(TOWN, 4, games, seed=0)
    winners = np.arange(games) % 4
    if verdict == "unfair":
        rigged, seats, _ = np.nonzero(deals == 0)
        winners[rigged] = seats
    tally = Tally(TOWN.cards, deals, winners)
    assert tally.verdicts["cards"] == verdict
    assert tally.fair_share(TOWN.cards[0]) == pytest.approx(0.25)
    assert (tally.cards[TOWN.cards[0]].mean == 1) == (verdict == "unfair")


def test_the_shipped_deck_is_sound():
    report = tilewright.difficulty("town", threads=1)
    assert report.is_sound
    assert report.to_json()["decks"][0]["measures"]["verdict"] == {"seats": "fair", "cards": "fair"}


def test_difficulty_follows_wins():
    shapes = ["##./###/..#", "#../###/###/..#", "..#../#####/#####", "##..##/######/######"]
    shapes += ["##....../##....../########/########", "######/######/######/######"]
    schools = {it: {"kind": "school", "cutout": it.replace("/", "\n")} for it in shapes}
    others = {
        card.name: {"kind": card.kind, "cutout": write_drawing(card.cutout)}
        for card in TOWN.cards[::3]
        if card.kind != "school"
    }
    deck = tilewright.load({"game": "cityblox", "deck": True, "cards": schools | others})
    rows = graded([deck], Budget(), with_surveys=True).puzzles[: len(shapes)]
    wins = [row.measures["win_share"]["mean"] for row in rows]
    assert correlation(ranks([row.difficulty for row in rows]), ranks(wins)) < -0.8


def test_files_are_played_on_the_same_seeds(tmp_path):
    (scarce := tmp_path / "scarce.toml").write_text(
        tilewright.dumps(tilewright.load("town")) + "\n[reserve]\n2x3 = 2\n"
    )
    both = tilewright.simulate(["town", scarce], 40, threads=1, picture=tmp_path / "both.svg")
    usual, short = both.members.values()
    assert usual.cards == tilewright.simulate("town", 40, threads=1).cards
    assert [it["samples"] for _, it in sorted(usual.cards.items())] == [
        it["samples"] for _, it in sorted(short.cards.items())
    ]
    assert short.runs_out["2x3"]["low"] > usual.runs_out["2x3"]["high"]
    assert usual.verdict == {"seats": "unsettled", "cards": "unsettled"}
    assert (tmp_path / "both.svg").exists()


def test_a_generated_deck_is_sound(tmp_path, monkeypatch):
    monkeypatch.setattr(decks, "_DRAWN_FOR_EACH", 4)
    out = tmp_path / "deck.toml"
    made = tilewright.generate(
        "town", 6, out, kind="Residence = 2, school=2,supermarket", threads=1
    )
    kinds = Counter(card.kind for card in tilewright.load(out).position.cards)
    assert made.status == "solved" and list(kinds.values()) == [2, 2, 2]
    assert tilewright.report(out, threads=1).is_sound and (tmp_path / "deck.pdf").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kind": "school=2,school=3"}, "twice"),
        ({"kind": "school=two"}, "no number"),
        ({"kind": "school=2", "number": 3}, "add up to 2"),
        ({"kind": "school=0"}, "from 1 to"),
        ({"grade": "easy"}, "not by grade"),
    ],
)
def test_a_deck_that_makes_no_sense_is_refused(options, words, tmp_path):
    with pytest.raises(tilewright.InputError, match=words):
        tilewright.generate("town", out=tmp_path / "deck.toml", **options)
    assert not list(tmp_path.iterdir())
