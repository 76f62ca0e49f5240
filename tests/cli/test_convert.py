"""`convert` never costs a file, and `stats` says what its totals lack."""

import json
import sys
from pathlib import Path

import pytest

from pokernight import history
from tests.history.samples import CASH, POKERNOW, changed
from tests.history.tellers import pokernow_log

FIRST, SECOND = POKERNOW.split("Undealt")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(["a.txt", "b.txt"]):
        (tmp_path / name).write_text(changed(CASH, "#250000000001", f"#{number}"), "utf-8")
    (tmp_path / "notes").write_text("Bring crisps.")
    (tmp_path / "empty").touch()
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def log(folder, name, entries):
    (folder / name).write_text(pokernow_log(entries), "utf-8")
    return name


@pytest.mark.parametrize(
    ("arguments", "status", "why"),
    [
        ("--to json -o a.txt b.txt", 2, "a.txt holds PokerStars text, not pokernight's"),
        ("--to pokerstars -o a.txt b.txt", 2, "a.txt may be the first match of *.txt"),
        ("b.txt --to json -o notes", 2, "notes holds something other than"),
        ("b.txt --to pokerstars -o ./b.txt", 2, "one of the files to read"),
        (". --to pokerstars -o b.txt", 2, "one of the files to read"),
        ("empty --to pokerstars -o b.txt", 1, "nothing is written"),
        ("a.txt --to pokerstars -o b.txt --seen-by Adda", 2, "did you mean 'Ada'?"),
        ("a.txt --to json --seen-by Adda", 2, "did you mean 'Ada'?"),
    ],
)
def test_a_mistake_writes_nothing(run, folder, arguments, status, why):
    before, result = contents(folder), run("convert", *arguments.split())
    assert (result.status, result.out, why in result.err) == (status, "", True)
    assert contents(folder) == before


@pytest.mark.parametrize("output", ["a.txt", "empty"])
def test_an_empty_file_or_one_of_the_same_kind_is_replaced_unless_read_only(run, folder, output):
    arguments = ["convert", "b.txt", "--to", "pokerstars", "-o", output]
    (folder / output).chmod(0o444)
    assert "it is read-only" in run(*arguments).err
    (folder / output).chmod(0o644)
    assert run(*arguments).status == 0
    assert [record.number for record in history.read(output)] == ["1"]


def test_what_is_printed_into_a_folder_is_not_read_again(run, folder, monkeypatch):
    with (folder / "b.txt").open("a", encoding="utf-8") as file:
        monkeypatch.setattr(sys, "stdout", file)
        assert "one of the files to read" in run("convert", "b.txt", "--to", "pokerstars").err
        assert run("convert", ".", "--to", "pokerstars").status == 0
    assert [record.number for record in history.read("b.txt")] == ["1", "0"]


@pytest.mark.parametrize("name", ["Ada", "Addy", "Ada @ a1"])
def test_seen_by_follows_a_renamed_player(run, folder, name):
    file = log(folder, "log", f"{FIRST}Undealt{changed(SECOND, 'Ada @', 'Addy @')}")
    lines = run("convert", file, "--to", "json", "--seen-by", name).out.splitlines()
    assert [json.loads(line)["hero"] for line in lines] == [0, 0]


def test_seen_by_does_not_choose_between_namesakes(run, folder):
    file = log(folder, "log", changed(POKERNOW, "Bruno", "Ada"))
    result = run("convert", file, "--to", "json", "--seen-by", "Ada")
    assert (result.out, "may be 'Ada @ a1' or 'Ada @ b2'" in result.err) == ("", True)


def test_stats_says_beside_the_totals_what_they_lack(run, folder):
    damaged = changed(POKERNOW, "bets 100", "bets a lot")
    file = log(folder, "log", damaged)
    status, out, _ = run("stats", file, log(folder, "copy", damaged), "notes")
    assert (status, out.splitlines()[-3:]) == (
        1,
        [
            "These totals leave out one duplicate hand.",
            "These totals are missing one refused hand.",
            "These totals are missing all or part of one file.",
        ],
    )
    assert "missing one refused hand" in run("stats", file, "--csv").err
    assert json.loads(run("stats", file, "--json").out)["missing"] == 1


def test_a_hand_that_the_next_download_has_whole_is_not_missing(run, folder):
    early = log(folder, "early", POKERNOW.partition("-- ending hand #2")[0])
    found = json.loads(run("stats", early, log(folder, "late", POKERNOW), "--json").out)
    assert [found[key] for key in ("hands", "duplicates", "missing")] == [2, 1, 0]


def test_a_file_that_is_given_twice_is_read_once(run, folder):
    record = next(history.read("a.txt"))
    history.write(history.Record.of(record.replay()), "unlabelled")
    found = json.loads(run("stats", ".", "unlabelled", "./unlabelled", "--json").out)
    assert (found["hands"], found["duplicates"]) == (3, 0)


def test_a_file_in_a_folder_that_will_not_open_is_missed_not_skipped(run, folder, monkeypatch):
    def locked(path, *how, opened=Path.open, **options):
        if path.name == "b.txt":
            raise PermissionError(13, "Permission denied")
        return opened(path, *how, **options)

    monkeypatch.setattr(Path, "open", locked)
    status, out, _ = run("stats", ".", "--json")
    assert (status, json.loads(out)["unread_files"]) == (1, 1)
