import sys

import pytest

import pokernight as pn
from pokernight.arena import play_hands, workers
from tests.helpers import refusal

HOUSE_GAME = 'title = "Ours"\nsteps = [{ deal = 5 }, { bet = "small" }]\n'


@pytest.fixture(scope="module")
def address():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1, threads_per_worker=2, scheduler_kwargs=scheduler, **options
    ) as local:
        yield local.scheduler_address


def test_a_cluster_gives_the_same_result_without_our_files(address, bots, tmp_path):
    (tmp_path / "ours.toml").write_text(HOUSE_GAME)
    contest = (bots("fickle", "fickle"), pn.game("ours.toml"), 60)
    here = play_hands(*contest, seed=1, workers=1)

    def hide_the_files(done):
        for name in ("b.py", "ours.toml"):
            (tmp_path / name).unlink(missing_ok=True)

    assert play_hands(*contest, seed=1, cluster=address, progress=hide_the_files) == here


def test_a_bot_that_ends_its_process_does_not_end_the_worker(address, bots):
    entrants = bots("dying", "caller")
    assert "process died" in refusal(play_hands, entrants, hands=2, cluster=address)


def test_a_cluster_with_another_version_is_refused(address, monkeypatch):
    monkeypatch.setattr(workers, "__version__", "99")
    assert "install version 99 there" in refusal(play_hands, ["caller"] * 2, cluster=address)


@pytest.mark.parametrize("wrong", ["", "bad://x", "127.0.0.1", "127.0.0.1:port", 8786])
def test_what_is_no_address_is_refused_at_once(wrong):
    assert "address is such as" in refusal(play_hands, ["caller"] * 2, cluster=wrong)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "its `cluster` extra" in refusal(play_hands, ["caller"] * 2, cluster="anywhere")
