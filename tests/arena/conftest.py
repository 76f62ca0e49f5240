import sys

import pytest

BOTS = """\
import os, random, time
import numpy as np

def caller(view):
    legal = view.legal
    if legal.choose:
        return "choose " + " ".join(map(str, legal.choose_from[: legal.choose[0]]))
    return "call"

def folder(view):
    return "fold"

def shover(view):
    return f"raise {view.legal.max_raise_to}" if view.legal.max_raise_to else "call"

turns = 0

def fickle(view):
    global turns
    turns += 1
    return shover(view) if random.random() + np.random.random() < turns % 3 / 2 else "call"

def broken(view):
    print("thinking")
    raise KeyError("oops")

def dying(view):
    os._exit(1)

def slow(view):
    print("thinking", flush=True)
    time.sleep(4)
    return "call"
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """Gives the names of small bots, in a file in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "b.py").write_text(BOTS)
    return lambda *names: [f"b.py:{name}" for name in names]
