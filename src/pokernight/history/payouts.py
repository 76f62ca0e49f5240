"""What a poker site does to the engine's result: a second board, a rake, or a bounty."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from msgspec.structs import replace

from pokernight.engine.events import Awarded, Event, Mucked, Opened, RunAgain, Showed, Turned
from pokernight.engine.hand import Hand
from pokernight.engine.pots import divide, winnings_in
from pokernight.errors import PokerError
from pokernight.history.header import Header

_COINS = (100, 5, 1)  # in cents
_MOST_RAKE = 0.5  # of what a player wins: rooms take a tenth, or a little more with a jackpot


def result_of(
    header: Header, runs: Sequence[Hand], winnings: Sequence[int], rake: int
) -> tuple[list[Event], tuple[int, ...]]:
    """The events and payoffs, net of the rake. `runs` is the same hand played to each board."""
    players, first = len(header.stacks), list(runs[0].all_events())
    events = _shared_out(runs) if len(runs) > 1 else first
    if winnings:
        events = _raked(header, events, winnings, rake)
    outside = header.outside or (0,) * players
    if len(outside) != players:
        raise PokerError(f"`outside` has {len(outside)} entries for {players} players")
    if events is first and not header.outside:  # as in most hands
        return events, runs[0].payoffs
    won = winnings_in(first, players), winnings_in(events, players)
    columns = zip(runs[0].payoffs, outside, *won, strict=True)
    return events, tuple(net + extra - was + now for net, extra, was, now in columns)


def _shared_out(runs: Sequence[Hand]) -> list[Event]:
    first = runs[0].all_events()
    betting_ends = max((at for at, e in enumerate(first) if isinstance(e, Opened)), default=0)
    told: list[Event] = []
    for number, run in enumerate(runs):
        events = run.all_events()
        if number:
            pairs = enumerate(zip(first, events, strict=False))
            fork = next((at for at, (ours, theirs) in pairs if ours != theirs), 0)
            if fork <= betting_ends or not isinstance(events[fork], Turned):
                raise PokerError("a board can be run again only from where the betting ended")
            told.append(RunAgain(sum(len(e.cards) for e in events[:fork] if isinstance(e, Turned))))
            events = tuple(
                e for e in events[fork:] if isinstance(e, (Turned, Showed, Mucked, Awarded))
            )
        told += (event for event in events if not isinstance(event, Awarded))
        awards = (event for event in events if isinstance(event, Awarded))
        # A pot is divided between the boards first, since only one of them may have a low.
        for _, group in groupby(awards, lambda award: award.part.number):
            shares = list(group)
            part = divide(sum(share.amount for share in shares), len(runs))[number]
            for share, chips in zip(shares, divide(part, len(shares)), strict=True):
                told.append(replace(share, amount=chips, payouts=divide(chips, len(share.winners))))
    return told


def _raked(header: Header, events: list[Event], winnings: Sequence[int], rake: int) -> list[Event]:
    """Rooms differ in which pot pays the rake and who gets an odd chip, and in nothing else."""
    gross = winnings_in(events, len(winnings))
    if sum(gross) != sum(winnings) + rake:
        pot, paid, taken = (f"{header.money(n):,f}" for n in (sum(gross), sum(winnings), rake))
        raked = f" and rakes {taken}" * bool(rake)
        raise PokerError(f"the play puts {pot} in the pot, but the record pays {paid}{raked}")
    over = [ours - theirs for ours, theirs in zip(gross, winnings, strict=True)]
    if not any(over):
        return events
    awards = {at: event for at, event in enumerate(events) if isinstance(event, Awarded)}
    payouts = {at: dict(zip(a.winners, a.payouts, strict=True)) for at, a in awards.items()}
    # Those who share a pot share its rake, so the widest shares are settled first.
    for winners in sorted(dict.fromkeys(a.winners for a in awards.values()), key=len, reverse=True):
        pots = [payouts[at] for at, award in awards.items() if award.winners == winners]
        cut = min(
            min(over[seat], ceil(_MOST_RAKE * sum(pot[seat] for pot in pots))) for seat in winners
        )
        for seat in winners if cut > 0 else ():
            _take(cut, seat, pots)
            over[seat] -= cut
    odd_chips = len(awards) * any(len(a.winners) > 1 or len(awards) > 1 for a in awards.values())
    most = max(odd_chips, odd_chips * _coin(header, winnings) - (not rake))
    for seat, odd in enumerate(over):
        pots = [pot for pot in payouts.values() if seat in pot]
        if odd and (abs(odd) > most or not pots or winnings[seat] < 0):
            ours, theirs = (f"{header.money(n[seat]):,f}" for n in (gross, winnings))
            raise PokerError(
                f"the record has {header.names[seat]} collect {theirs}, but the play gives {ours}"
                + " before the rake" * bool(rake)
            )
        _take(odd, seat, pots)
    net = events[:]
    for at, shares in payouts.items():
        net[at] = replace(awards[at], amount=sum(shares.values()), payouts=(*shares.values(),))
    return net


def _coin(header: Header, winnings: Sequence[int]) -> int:
    """A table that plays in whole nickels or dollars splits a pot in them, though it has cents."""
    amounts = (*winnings, *filter(None, header.stacks), *(post.amount for post in header.posts))
    coins = _COINS if header.chip * 100 == 1 else (1,)
    return next(coin for coin in coins if not any(amount % coin for amount in amounts))


def _take(chips: int, seat: int, pots: list[dict[int, int]]) -> None:
    """From each of a seat's payouts in proportion."""
    total = sum(pot[seat] for pot in pots)
    for pot in pots:
        part = chips * pot[seat] // total if total else chips
        total -= pot[seat]
        chips -= part
        pot[seat] -= part
