import csv
import json
import shutil
import threading
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import tilewright
from tilewright.games.tiling.analysis import measures

DOMINOES = 'pieces.domino = { shape = "1x2", count = "any" }\n'
FILES = ("index.html", "report.json", "report.csv")
ODD_NAMES = ("<script>alert(1)</script>", "=1+1", r"$x$ $\frac{$", '"><img src=x>', "@cell\x1b[2J")


def write(folder, **boards):
    folder.mkdir(exist_ok=True)
    for name, board in boards.items():
        (folder / f"{name}.toml").write_text(f'board = "{board}"\n{DOMINOES}')
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def tags_of(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    return tags


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A report on a folder with twins, an impossible board and a file that is not a puzzle."""
    home = tmp_path_factory.mktemp("report")
    folder = write(home / "in", odd="3x3", square="4x4", tall="10x2", wide="2x10")
    (folder / "bad.toml").write_text("board = ")
    (folder / "notes.txt").write_text("Not a puzzle.")
    return tilewright.report(folder, home / "out", threads=2), folder, home / "out"


def test_each_file_has_its_row(made):
    report, folder, out = made
    rows = json.loads((out / "report.json").read_text())["puzzles"]
    assert rows == [row.to_json() for row in report.puzzles]
    assert [(row["file"], row["status"], row["measures"].get("solutions")) for row in rows] == [
        (str(folder / "bad.toml"), "error", None),
        (str(folder / "odd.toml"), "infeasible", 0),
        (str(folder / "square.toml"), "solved", 36),
        (str(folder / "tall.toml"), "solved", 89),
        (str(folder / "wide.toml"), "solved", 89),
    ]
    assert "line 1" in rows[0]["error"] and report.exit_code == 2
    assert (rows[1]["difficulty"], rows[1]["grade"]) == (None, None) and rows[1]["reason"]["text"]
    assert set(rows[2]["measures"]["guesses"]) == {"mean", "low", "high", "samples"}
    kinds = [[flag["kind"] for flag in row["flags"]] for row in rows[1:]]
    assert kinds == [["broken"], [], ["alike"], ["alike"]]


def test_the_spreadsheet_has_the_same_rows(made):
    report, _, out = made
    with (out / "report.csv").open(encoding="utf-8-sig") as file:
        lines = list(csv.DictReader(file))
    assert [line["name"] for line in lines] == [row.name for row in report.puzzles]
    assert float(lines[2]["difficulty"]) == report.puzzles[2].difficulty
    assert float(lines[2]["guesses.low"]) == report.puzzles[2].measures["guesses"]["low"]


def test_neither_threads_nor_other_rows_change_a_report(made, tmp_path):
    report, folder, out = made
    tilewright.report(folder, tmp_path, threads=1)
    assert contents(tmp_path) == contents(out)
    [alone] = tilewright.difficulty(folder / "square.toml").puzzles
    assert alone.to_json() == report.puzzles[2].to_json()


def test_the_page_needs_no_other_file(made):
    tags = tags_of((made[2] / "index.html").read_text())
    links = [value for _, tag in tags for key, value in tag.items() if key in ("href", "src")]
    anchors = {f"#{tag['id']}" for _, tag in tags if "id" in tag}
    assert any(tag.get("class") == "panel" for _, tag in tags) and anchors & set(links)
    assert all(link.startswith("data:") or link in anchors for link in links)


def test_the_ranking_sorts_in_a_browser(made):
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs Chromium")
    api = pytest.importorskip("playwright.sync_api")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=offline).new_page()
        page.goto((made[2] / "index.html").as_uri())
        orders = []
        for heading in ("Solutions", "Name", "Name"):
            page.get_by_role("button", name=heading).click()
            orders.append(page.locator(".ranking tbody th").all_inner_texts())
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert orders[0][:2] == ["odd", "square"]
    assert orders[1] == orders[2][::-1] == ["odd", "square", "tall", "wide"]


def test_names_stay_text(tmp_path):
    puzzles = [
        tilewright.loads(f'name = {name}\nboard = "2x{n + 1}"\n' + DOMINOES.replace("domino", name))
        for n, name in enumerate(map(json.dumps, ODD_NAMES[:4]))
    ]
    puzzles.append(replace(puzzles[0], name=ODD_NAMES[4]))
    assert tilewright.report(puzzles, tmp_path).exit_code == 0
    page = (tmp_path / "index.html").read_text()
    names = [tag for tag, _ in tags_of(page)]
    assert names.count("script") == 1 and "img" not in names and "\x1b" not in page
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        lines = list(csv.reader(file))
    assert lines[2][1] == "'=1+1"
    assert not any(cell.startswith(("=", "@")) for line in lines for cell in line)


@pytest.mark.parametrize("stage", ["Measured", "Drew"])
def test_a_stopped_run_leaves_the_earlier_report_whole(made, tmp_path, stage):
    out = shutil.copytree(made[2], tmp_path / "out")
    stop = threading.Event()
    report = tilewright.report(
        write(tmp_path / "in", one="2x2", two="2x3"),
        out,
        stop=stop,
        progress=lambda progress: progress.text.startswith(stage) and stop.set(),
    )
    assert report.exit_code == 3
    assert contents(out) == contents(made[2]) and set(contents(out)) == set(FILES)


def test_a_row_out_of_time_says_so_and_is_not_called_impossible(tmp_path):
    [row] = tilewright.report("pentominoes-6x10", tmp_path, time_limit=0).puzzles
    assert row.status in ("unknown", "solved") and row.difficulty is None and not row.flags
    assert row.measures["solutions"]["timed_out"]
    assert "ran out of time" in (tmp_path / "index.html").read_text()


def test_a_wrong_layout_costs_only_its_own_row(tmp_path, monkeypatch):
    def measure(position, budget, honest=measures.measure):
        row = honest(position, budget)
        spoilt = replace(row.answer, placements=row.answer.placements[:2])
        return replace(row, answer=spoilt)

    monkeypatch.setattr(measures, "measure", measure)
    large, small = tilewright.report(write(tmp_path, large="2x3", small="2x2")).puzzles
    assert "rule checker" in large.error and small.status == "solved"


def test_a_bad_folder_is_refused_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(tilewright.InputError, match="not a folder"):
        tilewright.report("pentominoes-6x10", tmp_path / "file" / "out")


def test_an_empty_folder_is_a_bad_row(tmp_path):
    [row] = tilewright.report(tmp_path).puzzles
    assert row.status == "error" and "no puzzle in this folder" in row.error
