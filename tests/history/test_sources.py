"""Hands from folders, zips, pipes and pasted text."""

import io
import tracemalloc
import zipfile
from random import Random

import pytest

from pokernight import history
from pokernight.files import lines_of
from tests.history.samples import CASH, DRAW, TOURNAMENT

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def outcomes(data, **options):
    results = history.replay_file(io.BytesIO(data), "z", **options)
    return [(r.file, "skipped" if r.skipped else r.error or r.number[-1]) for r in results]


class Pipe(io.RawIOBase):
    def __init__(self, data):
        self.readinto = io.BytesIO(data).readinto


SEASON = {
    "may/b.txt": (TOURNAMENT + DRAW).encode("utf-16"),
    "may/a.txt": CASH,
    "may/": "",
    "may/table.png": PICTURE,
    "__MACOSX/may/._a.txt": b"\0\5\26\7",
    ".DS_Store": b"\0",
    "june.zip": zipped({"c.txt": DRAW}),
    "sheet.xlsx": zipped({"[Content_Types].xml": "<Types/>"}),
}
EXPECTED = [
    ("z/june.zip/c.txt", "5"),
    ("z/may/a.txt", "1"),
    ("z/may/b.txt", "2"),
    ("z/may/b.txt", "5"),
    ("z/may/table.png", "skipped"),
    ("z/sheet.xlsx", "skipped"),
]


def test_a_zip_gives_its_hands_and_names_what_else_is_in_it():
    told = []
    assert outcomes(zipped(SEASON), progress=told.append) == EXPECTED
    assert (told == sorted(told), told[0] < 0.5, told[-1]) == (True, True, pytest.approx(1))


def test_a_folder_and_a_pipe_read_as_the_zip_does(tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(SEASON))).extractall(tmp_path)
    for source in (tmp_path, Pipe(zipped(SEASON))):
        assert [record.number[-1] for record in history.read(source)] == [*"5125"]


def test_pasted_text():
    assert [result.players[0] for result in history.replay_text(CASH.replace("Ada", "Zoë"))] == [
        "Zoë"
    ]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (zipped({}), "no file there holds any hands"),
        (zipped({"a.png": PICTURE}), "no file there holds any hands"),
        (zipped({"a": CASH})[:-30], "damaged or cut off"),
        (zipped({"a": CASH}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (zipped({"a": zipped({"b": zipped({"c": CASH})})}), "nested too deeply"),
        (zipped({"a": "\n" * 11_000_000}), "more than the limit of 10,000,000 bytes"),
        (zipped({"a": zipped({"b": "\n" * 11_000_000})}), "more than the limit of 10,000,000"),
        (zipped({f"{n}{'x' * 60_000}": "" for n in range(170)}), "too many files"),
    ],
    ids=range(8),
)
def test_a_zip_that_is_refused(data, why):
    assert why in outcomes(data)[-1][1]


def test_a_caller_may_lower_the_limit():
    assert "limit of 100 bytes" in outcomes(zipped({"a": CASH}), most_unpacked=100)[0][1]


def test_a_damaged_zip_gives_only_hands_and_errors():
    whole, rng, seen = zipped({"a": CASH, "b": DRAW}), Random(1), set()
    for _ in range(150):
        data = bytearray(whole)
        data[rng.choice([rng.randrange(4, len(data)), -rng.randrange(1, 120)])] = rng.randrange(256)
        seen |= {outcome for _, outcome in outcomes(bytes(data))}
    assert {"1", "5", "the zip is damaged or cut off"} <= seen


def test_memory_doesnt_grow_with_a_zip():
    def most_memory(copies):
        data = zipped({"a": (TOURNAMENT + f"{'news ' * 4000}\n") * copies})
        tracemalloc.start()
        try:
            assert sum(1 for _ in history.read(io.BytesIO(data))) == copies
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert most_memory(15) + 400_000 > most_memory(60)


@pytest.mark.parametrize("text", ["ÿÿ", "9ÿÿÿÿÿÿÿÿ", "Zoë", "beats thr" + "Ñ" * 64 + "ee"])
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    assert list(lines_of(io.BytesIO(f"{text}\n".encode()), 100)) == [text, ""]
