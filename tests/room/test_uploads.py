"""Files of hands that are sent to be replayed."""

import asyncio
import re

import pytest

import pokernight as pn
from pokernight.history import Record, as_text
from pokernight.room import limits
from pokernight.room.replay import upload_reader, uploads
from tests.helpers import play
from tests.room.past import StoredEvening, words_of


def phh(number, first="p2 f"):
    return f"""[{number}]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ['d dh p1 AsAh', 'd dh p2 7c2d', '{first}']
players = ['<i>Al', 'Bo']
""".encode()


@pytest.fixture
def in_process(monkeypatch):
    """Saves starting Python for each file."""
    monkeypatch.setattr(uploads, "_read_apart", upload_reader.read)


def test_a_bad_hand_is_refused_by_name_and_the_others_go_on(site):
    sent = site.upload("key", phh(1) + phh("two", "p2 cbr 3") + phh(3), "<b>night</b>.phhs")
    listing = site.get("stranger", sent.headers["location"])
    assert "<b>night</b>.phhs Two hands to replay." in words_of(listing)
    assert "Hand two, at line 9: action 3 ('p2 cbr 3'): " in words_of(listing)
    assert "<b>night" not in listing.text
    assert "<i>Al" not in listing.text
    log = [text for _, text, *_ in site.replay("key", sent.headers["location"] + "/2")["told"]]
    assert {"<i>Al gets A♠ A♥ face down.", "Bo gets 7♣ 2♦ face down."} <= set(log)


@pytest.mark.usefixtures("in_process")
def test_a_download_can_be_uploaded_by_anyone_who_has_played(store, site):
    evening = StoredEvening(store, "Ann", "Bob", game="telesina")
    evening.play(1)
    file = site.get("Bob", f"{evening.path}/hands/download").content
    assert site.upload("stranger", file).status_code == 403
    there = site.upload("Bob", file).headers["location"]
    assert site.replay("Ann", there) == site.replay("Bob", f"{evening.path}/hands/1")
    assert site.get("Bob", there.removesuffix("1") + "download").content == file


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    ("file", "why"),
    [
        (b"", "holds no hands"),
        (b"Dear Bob,\n", "holds no hands"),
        (b"\x89PNG\0\0\0", "not text"),
        (phh(1, "p2 cbr 3") + phh(2, "p2 cbr 3"), "None of its hands can be read. Hand 1, at"),
    ],
)
def test_a_file_of_no_hands_is_refused_and_not_kept(site, file, why):
    refusal = site.upload("key", file)
    assert (refusal.status_code, why in words_of(refusal)) == (400, True)
    assert "Your files" not in words_of(site.get("key", "/uploads"))


def test_a_file_that_is_too_large_is_refused_unread(site):
    async def endless():
        while True:
            yield bytes(1_000_000)

    stated = {"content-length": str(limits.UPLOAD_BYTES + 1)}
    for headers, status in ((stated, 413), ({}, 400)):
        refusal = site.request("key", "POST", "/uploads", content=endless(), headers=headers)
        assert (refusal.status_code, "8,000,000 bytes" in words_of(refusal)) == (status, True)


@pytest.mark.usefixtures("in_process")
def test_a_file_may_have_as_many_hands_as_the_limit_and_no_more(site, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_HANDS", 3)
    assert site.upload("key", b"".join(map(phh, range(3)))).status_code == 303
    refusal = site.upload("key", b"".join(map(phh, range(4))))
    assert "more than the limit of 3 hands" in words_of(refusal)


def test_a_hand_of_endless_raises_is_refused():
    hand = pn.Hand("holdem", [5_000, 5_000])
    play(hand, *(f"raise {to}" for to in range(4, 2_004, 2)), "fold")
    (refusal,) = upload_reader.read(as_text(Record.of(hand)).encode()).refusals
    assert refusal.why == "it is longer than the limit of 1,000 events"


def test_a_file_that_takes_too_long_is_stopped(site, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.01)  # Python takes longer to start
    assert "longer than the limit of 0.01 seconds" in words_of(site.upload("key", phh(1)))


@pytest.mark.usefixtures("in_process")
def test_only_a_few_files_are_taken_at_once():
    async def crowd():
        arrived = asyncio.Event()

        async def slowly():
            await arrived.wait()
            return phh(1)

        taken = [
            asyncio.create_task(uploads.read_upload(slowly)) for _ in range(limits.UPLOADS_AT_ONCE)
        ]
        await asyncio.sleep(0)
        with pytest.raises(pn.PokerError, match="the room is busy"):
            await uploads.read_upload(slowly)
        arrived.set()
        return [*await asyncio.gather(*taken), await uploads.read_upload(slowly)]

    assert [len(read.hands) for read in asyncio.run(crowd())] == [1, 1, 1, 1]


@pytest.mark.usefixtures("in_process")
def test_no_file_is_deleted_to_make_room(store, site, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_FROM_A_BROWSER", 2)
    monkeypatch.setattr(limits, "UPLOADS", 3)
    StoredEvening(store, "Ann", "Bob", "Cy")
    links = [site.upload(name, phh(1)).headers["location"] for name in ("Bob", "Bob", "Ann")]
    assert "two files of yours at most: delete one" in words_of(site.upload("Bob", phh(1)))
    assert "three files at most" in words_of(site.upload("Cy", phh(1)))
    # As when two files are read at once, and both found room beforehand.
    with pytest.raises(pn.PokerError, match="three files at most"):
        store.uploads.add("late", "late.phh", [(3, "")], 0, [])
    for link in links:
        site.get("Ann", link)
    site.request("Bob", "POST", links[0].replace("hands/1", "delete"))
    assert site.upload("Bob", phh(1)).status_code == 303


@pytest.mark.usefixtures("in_process")
def test_the_host_can_clear_out_a_file_without_getting_its_link(store, site):
    StoredEvening(store, "Ann", "Bob")
    link = site.upload("Ann", phh(1), "mine.phhs").headers["location"]
    listing = site.get("key", "/uploads")
    assert ("mine.phhs" in listing.text, link.split("/")[2] in listing.text) == (True, False)
    assert "mine.phhs" not in site.get("Bob", "/uploads").text
    (delete,) = re.findall(r"/uploads/\w+/delete", listing.text)
    site.get("key", delete.replace("delete", "hands"), 404)
    assert site.request("Bob", "POST", delete).status_code == 403
    assert site.request("key", "POST", delete).status_code == 303
    site.get("Ann", link, 404)


@pytest.mark.usefixtures("in_process")
def test_a_files_own_keys_are_set_as_code(site):
    bad = phh(2).replace(b"min_bet = 2", b"")
    listing = site.get("key", site.upload("key", phh(1) + bad).headers["location"])
    for page in (listing, site.upload("key", bad)):
        assert "the field <code>min_bet</code> is missing" in page.text


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize("owner", ["Ann", "key"])
def test_only_its_sender_or_the_host_deletes_a_file(store, site, owner):
    StoredEvening(store, "Ann", "Bob")
    link = site.upload("Ann", phh(1)).headers["location"]
    assert link.split("/")[2] not in site.get("Bob", "/uploads").text
    delete = link.replace("hands/1", "delete")
    assert site.request("Bob", "POST", delete).status_code == 403
    site.get("Ann", link)
    assert site.request(owner, "POST", delete).status_code == 303
    site.get("Ann", link, 404)
