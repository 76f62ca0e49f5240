"""What only a person at a real terminal meets: pauses, typing ahead, and second thoughts."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal", exc_type=ImportError)


class Terminal:
    def __init__(self, arguments, columns):
        self.keys, theirs = pty.openpty()
        settings = {"NO_COLOR": "1", "TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": str(columns)}
        self.game = subprocess.Popen(
            [sys.executable, "-m", "pokernight", "play", *arguments.split()],
            env=os.environ | settings,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)
        self.unread = b""

    def type(self, keys):
        os.write(self.keys, keys.encode())

    def until(self, words):
        """The screen's text up to and including `words`."""
        while True:
            self.unread = re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]|\r", b"", self.unread)
            text, found, rest = self.unread.partition(words.encode())
            if found:
                self.unread = rest
                return (text + found).decode()
            assert select.select([self.keys], [], [], 30)[0], self.unread.decode()
            self.unread += os.read(self.keys, 4096)


@pytest.fixture
def terminal():
    started = []

    def start(arguments, columns=80):
        started.append(Terminal(arguments, columns))
        return started[-1]

    yield start
    for each in started:
        each.game.kill()
        each.game.wait()
        os.close(each.keys)


def test_what_is_typed_ahead_never_answers_a_later_question(terminal):
    table = terminal("anaconda --seed 3")
    table.until("\n> ")
    table.type("1 2 3\nfold\nfold\nfold\n")
    assert "You fold" not in table.until("[f]old") + table.until("> ")
    table.type("quit\n")
    assert "You fold" not in table.until("You leave the table.")


def test_second_thoughts_about_leaving_and_about_folding_for_free(terminal):
    table = terminal("telesina --seed 1 --players 2 --fast")
    while "[c]heck" not in table.until("\n> "):
        table.type("c\n")
    table.type("f\n")
    table.until("Checking is free")
    table.type("q\nn\n")
    assert "Leave the table?" in table.until("[f]old")
    table.type("q\ny\n")
    assert "You fold" not in table.until("You leave the table.")
    assert table.game.wait(timeout=30) == 0


def test_ctrl_c_does_not_undo_an_all_in(terminal):
    table = terminal("--seed 1 --players 2 --stack 100")  # all in from the blinds
    table.until("Flop:")
    table.game.send_signal(signal.SIGINT)
    rest = table.until("After one hand")
    assert "the pot of $200" in rest
    assert "called off" not in rest


def test_a_spectator_can_leave_with_a_key(terminal):
    table = terminal("--watch")
    table.until("Hand 1")
    table.type("quit\n")
    table.until("You stop watching.")


def test_a_narrow_window_keeps_each_card_with_its_number(terminal):
    screen = terminal("anaconda --seed 2 --fast", columns=45).until("\n> ")
    assert len(re.findall(r"\[\d\] (?:10|\w)[♥♦♣♠]", screen)) == 7
    assert max(map(len, screen.splitlines())) <= 45
