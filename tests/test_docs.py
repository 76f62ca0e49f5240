"""Every example in the docs runs."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest

import pokernight as pn
from tests.helpers import ROOT, call_down

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", "\n".join(TEXT.values()), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in TEXT[page.name]], ids=lambda page: page.name
)
def test_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("example", "".join(blocks("console")).split("$ pokernight ")[1:])
def test_command_examples(example):
    arguments, _, expected = example.partition("\n")
    command = [sys.executable, "-X", "utf8", "-m", "pokernight", *shlex.split(arguments)]
    assert subprocess.check_output(command, encoding="utf-8") == expected


@pytest.mark.parametrize("content", blocks("toml"))
def test_game_file_examples(content, tmp_path):
    (tmp_path / "ours.toml").write_text(content)
    assert sum(call_down(pn.Hand(tmp_path / "ours.toml", [50] * 3)).stacks) == 150


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"(?<!\])\]\((?!https:)([^)#]+)", TEXT[page.name]):
            assert (page.parent / target).exists(), (page.name, target)
