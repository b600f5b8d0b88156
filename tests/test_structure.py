import doctest
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import click
import grimp
import pytest

import tilewright
from tilewright.cli.app import command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_imports_run_one_way():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("tilewright", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "tilewright.protocol.analysis" in imports["tilewright.protocol.game"]
    graphlib.TopologicalSorter(imports).prepare()  # Its CycleError lists the circle.


def test_every_public_name_exists():
    assert all(callable(getattr(tilewright, name)) for name in tilewright.__all__)


@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "docs/library.md"], ids=str)
def test_the_python_examples_run(page):
    examples = "".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


def test_the_usage_page_names_every_verb_and_flag():
    page = (ROOT / "docs/usage.md").read_text(encoding="utf-8")
    context = click.Context(command)
    flags = {
        name
        for verb in command.commands.values()
        for parameter in verb.get_params(context)
        for name in (*parameter.opts, *parameter.secondary_opts)
        if name.startswith("--")
    }
    assert {"--level", "--mend"} <= flags
    assert flags - set(re.findall(r"--[a-z-]+", page)) == set()
    assert command.commands.keys() - set(re.findall(r"^\| `([a-z]+) ", page, re.M)) == set()


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
