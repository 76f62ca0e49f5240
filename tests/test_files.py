"""Writing a file never costs what was there."""

import os
import signal
import stat
import subprocess
import sys

import pytest

from pokernight import PokerError
from pokernight.files import decoded, drafting, replacing
from pokernight.history.writer import recording
from tests.helpers import refusal

unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes or signals")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_text("old")
    return tmp_path / "old"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("way", [replacing, drafting, recording])
def test_a_read_only_file_is_refused(old, way):
    old.chmod(0o444)
    with pytest.raises(PokerError, match="old: it is read-only"), way(old):
        pass
    assert contents(old.parent) == {"old": "old"}


@unix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_draft_is_private(old, mode):
    old.chmod(mode)
    with drafting(old) as draft:
        draft.write_text("new")
        assert mode_of(draft) == 0o600
    assert (contents(old.parent), mode_of(old)) == ({"old": "new"}, mode)


@unix
def test_a_new_file_can_be_private(tmp_path):
    with drafting(tmp_path / "new", 0o600):
        pass
    assert mode_of(tmp_path / "new") == 0o600


def test_the_draft_is_on_the_disk_before_the_old_file_goes(old, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(sorted(contents(old.parent).values())))
    with replacing(old) as file:
        file.write("new")
    # The folder is synced afterwards, where it can be, so that the new name is on the disk too.
    assert synced == [["new", "old"], *[["new"]] * (os.name == "posix")]


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(PokerError, match="isn't an ordinary file"), drafting(tmp_path):
        pass


@unix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_old_file_and_no_draft(old, name):
    program = f"""
import pathlib, signal, sys
from pokernight.files import replacing
signal.signal(signal.{name}, signal.SIG_DFL)
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write("new")
    signal.raise_signal(signal.{name})
"""
    done = subprocess.run([sys.executable, "-c", program, old], check=False)
    assert (done.returncode, contents(old.parent)) == (-getattr(signal, name), {"old": "old"})


@pytest.mark.parametrize("gap", [0, 100_000])
def test_a_file_in_two_encodings_is_refused_rather_than_misread(gap):
    data = "José\n".encode() + b"\n" * gap + "José\n".encode("cp1252")
    assert "different encodings" in refusal(decoded, data, 10**6)


def test_a_file_cut_off_in_mid_character_keeps_its_whole_lines():
    assert decoded("Ann shows A♠\nBob shows K♥".encode()[:-1], 100).startswith("Ann shows A♠\n")


def test_an_accent_may_come_long_after_the_start():
    text = "Ann folds\n" * 20_000 + "José calls\n"
    assert decoded(text.encode("cp1252"), 10**6) == decoded(text.encode(), 10**6) == text
