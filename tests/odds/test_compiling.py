"""Kernels are compiled once and kept; where they can't be kept, the odds still work."""

import json
import os
import platform
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "pokernight", "odds", "AsKs", "random", "--json", "--seed", "1"]


def odds(cache, **settings):
    """The answer, and whether the command said that it was compiling."""
    env = os.environ | {"POKERNIGHT_CACHE": str(cache)} | settings
    run = subprocess.run(
        [*COMMAND, "--trials", "5000"], env=env, capture_output=True, text=True, check=True
    )
    return json.loads(run.stdout), run.stderr.count("compiling")


def test_only_the_first_run_compiles_unless_the_cache_is_damaged(tmp_path):
    answer, said = odds(tmp_path)
    assert said == 1
    assert odds(tmp_path) == (answer, 0)
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-100])
    assert odds(tmp_path) == (answer, 1)


def test_a_cache_that_can_t_be_written_is_done_without(tmp_path):
    (tmp_path / "file").write_text("")  # no folder can be made under it, even by root
    answer, said = odds(tmp_path / "file" / "cache")
    assert (answer["deals"], said) == (5000, 1)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
def test_a_plainer_processor_compiles_its_own_code_and_deals_the_same(tmp_path):
    answer, _ = odds(tmp_path)
    assert odds(tmp_path, POKERNIGHT_CPU="x86-64") == (answer, 1)
