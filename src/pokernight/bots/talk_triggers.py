"""What has just happened that a player might remark on, from what the whole table can see."""

from collections.abc import Iterator
from typing import NamedTuple

from pokernight.engine import events
from pokernight.engine.pots import winnings_in
from pokernight.engine.view import View
from pokernight.rules.setup import setup_for

_BIG_POT = 8  # a win or a loss of this many minimum bets is worth a word
_MONSTERS = ("four of a kind", "straight flush", "royal flush", "five of a kind")
_PLAIN_MONSTERS = ("full house", *_MONSTERS)  # where no cards are wild or passed


class Occasion(NamedTuple):
    """`seat` has reason to speak, of `other` if anyone, once `after` events have been told."""

    kind: str
    seat: int
    other: int | None
    after: int


def occasions(view: View, since: int) -> list[Occasion]:
    """Those among the events from `since` on. `view` is a spectator's."""
    found = list(_in_the_betting(view, since))
    awards = [at for at, event in enumerate(view.events) if isinstance(event, events.Awarded)]
    if awards and awards[0] >= since:
        found += _at_the_end(view, awards[-1] + 1)
    return found


def _in_the_betting(view: View, since: int) -> Iterator[Occasion]:
    bettor: events.Raised | None = None
    for at, event in enumerate(view.events):
        if at >= since and isinstance(event, (events.Raised, events.Called)):
            if event.all_in:
                yield Occasion("all_in", event.seat, None, at + 1)
            if isinstance(event, events.Raised) and bettor and not bettor.all_in:
                yield Occasion("raised", bettor.seat, event.seat, at + 1)
        if isinstance(event, (events.Raised, events.Opened)):
            bettor = event if isinstance(event, events.Raised) else None


def _at_the_end(view: View, after: int) -> Iterator[Occasion]:
    won = winnings_in(view.events, len(view.seats))
    net = [chips - seat.paid for chips, seat in zip(won, view.seats, strict=True)]
    winner, big = net.index(max(net)), _BIG_POT * (view.stakes.min_bet or 1)
    live = [at for at, seat in enumerate(view.seats) if not seat.folded]
    shown = {event.seat: event for event in view.events if isinstance(event, events.Showed)}
    for loser in (at for at in live if not won[at]):
        if not view.seats[loser].stack:
            yield Occasion("bust", loser, winner, after)
            yield Occasion("knockout", winner, loser, after)
        if loser in shown and winner in shown and _outdrawn(view, shown[loser], shown[winner]):
            yield Occasion("bad_beat", loser, winner, after)
            yield Occasion("lucky", winner, loser, after)
        elif loser in shown and _is_monster(view, shown[loser]):
            yield Occasion("bad_beat", loser, winner, after)
        elif -2 * net[loser] >= big:
            yield Occasion("lost", loser, winner, after)
    if net[winner] >= big:
        yield Occasion("big_win" if len(live) > 1 else "unseen_win", winner, None, after)
    if winner in shown and _is_monster(view, shown[winner]):
        yield from (Occasion("admires", at, winner, after) for at in range(len(won)) if not won[at])


def _is_monster(view: View, shown: events.Showed) -> bool:
    scorer = setup_for(view.game, len(view.seats)).scorers[0]
    if scorer.share.ranking != "high":
        return False
    easy = view.game.has_wilds or any(isinstance(event, events.Passed) for event in view.events)
    up = [
        card
        for event in view.events
        if isinstance(event, (events.Dealt, events.Exposed)) and event.seat == shown.seat
        for card in event.cards
    ]
    down = tuple(card for card in shown.cards if card not in up)
    score = scorer.score(shown.cards, down, view.board, view.wild)
    return score.category in (_MONSTERS if easy else _PLAIN_MONSTERS)


def _outdrawn(view: View, loser: events.Showed, winner: events.Showed) -> bool:
    """Whether the loser led until the last card, if that came face up."""
    scorers = setup_for(view.game, len(view.seats)).scorers
    if len(scorers) > 1 or view.game.wild_after or view.game.own_wild != "none":
        return False
    arrivals = (events.Dealt, events.Turned, events.Passed, events.Discarded)
    came = [event for event in view.events if isinstance(event, arrivals)]
    board, hands = view.board, [loser.cards, winner.cards]
    if isinstance(last := came[-1], events.Turned) and len(last.cards) == 1:
        board = board[:-1]
    elif isinstance(last, events.Dealt) and last.face_up:
        latest = {e.seat: e.cards for e in came if isinstance(e, events.Dealt)}
        hands = [tuple(c for c in s.cards if c not in latest[s.seat]) for s in (loser, winner)]
    else:
        return False
    if not scorers[0].plain and len(board) < 4:  # too few to pick a hand from by such rules
        return False
    led, trailed = (scorers[0].score(cards, cards, board, view.wild) for cards in hands)
    return led > trailed
