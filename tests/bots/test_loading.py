import sys

import pytest

import pokernight as pn
from pokernight.bots.house_bot import house_bots
from pokernight.bots.loader import BotFile, in_a_file, named
from pokernight.bots.profile import LEVELS
from pokernight.bots.sparring import SPARRING
from tests.helpers import refusal

SOURCE = """\
from __future__ import annotations
from dataclasses import dataclass

seen = []

def counting(view):
    seen.append(view)
    return len(seen)

@dataclass
class Plain:
    word: str = "call"
    def __call__(self, view):
        return self.word

class Seeded:
    def __init__(self, seed):
        self.seed = seed
    def __call__(self, view):
        return self.seed

class Needy:
    def __init__(self, model): ...

folder = Plain("fold")
number = 3
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "mine.py").write_text(SOURCE)
    return lambda name, text: (tmp_path / name).write_text(text)


@pytest.mark.parametrize("name", [*LEVELS, *SPARRING, "Expert"])
def test_built_in_names_give_bots(name):
    assert callable(named(name, 1))
    assert not in_a_file(name)


def test_a_character_plays_as_it_does_at_the_table():
    who, seated = list(house_bots(10, 5, level="expert").items())[1]
    alone = named(f"{who.lower()}:expert", 5)
    view = pn.Hand("holdem", [200, 200], seed=1).view(1)
    assert (alone.level, alone.style, alone(view)) == ("expert", seated.style, seated(view))
    assert named(who.lower()).level == "normal"
    assert "did you mean 'expert'" in refusal(named, f"{who}:exprt")


def test_a_function_an_object_and_a_class_are_all_bots(write):
    bots = [named(f"mine.py:{name}", 9) for name in ("counting", "folder", "Plain", "Seeded")]
    assert [bot(None) for bot in bots] == [1, "fold", "call", 9]


def test_each_bot_has_the_files_globals_to_itself(write):
    first, second = named("mine.py:counting"), named("mine.py:counting")
    assert [first(None), first(None), second(None)] == [1, 2, 1]


def test_a_file_can_import_its_neighbours(write):
    write("bot_neighbour.py", "WORD = 'check'")
    write("sociable.py", "from bot_neighbour import WORD\nbot = lambda view: WORD")
    assert named("sociable.py:bot")(None) == "check"


def test_a_file_once_read_is_not_needed_again(write, tmp_path):
    file = BotFile.read("mine.py:folder")
    (tmp_path / "mine.py").unlink()
    assert file.load()(None) == "fold"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("exprt", "did you mean 'expert'"),
        ("mine:Plain", "file.py:name"),
        ("mine.py", "as in mine.py:my_bot"),
        ("mine.py:", "as in mine.py:my_bot"),
        (r"C:\bots\gone.py", r"as in C:\bots\gone.py:my_bot"),
        (r"C:\bots\gone.py:bot", r"C:\bots\gone.py: the file can't be read"),
        ("mine.py:countng", "mine.py has no bot called 'countng': did you mean 'counting'?"),
        ("mine.py:number", "mine.py:number is not a bot"),
        ("mine.py:Needy", "must start with no arguments"),
        (None, "a bot's name is text"),
    ],
)
def test_a_wrong_name_says_what_would_do(write, name, said):
    assert said in refusal(named, name)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("\ndef bot(view)\n", "bad.py, line 2 is not valid Python: expected ':'"),
        ("\n\n1 / 0", "ZeroDivisionError: division by zero (bad.py, line 3)"),
        ("raise SystemExit(3)", "SystemExit: 3 (bad.py, line 1)"),
        ("e = OSError('real')\ne.add_note('note')\nraise e", "OSError: real (bad.py, line 3)"),
        ("", "it defines no function or class"),
    ],
)
def test_a_broken_file_says_where(write, source, said):
    write("bad.py", source)
    assert said in refusal(named, "bad.py:bot")
