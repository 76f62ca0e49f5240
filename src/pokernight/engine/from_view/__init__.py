"""Dealing a hand at random that agrees with a view, by playing the view's events again."""

from collections import Counter, defaultdict
from random import Random

from pokernight.cards import UNKNOWN, Card, without
from pokernight.engine import events as ev
from pokernight.engine.actions import NO, YES, Action, Call, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.deck import seeded
from pokernight.engine.from_view.card_moves import CardMoves, discards
from pokernight.engine.from_view.card_moves import hand as held_by
from pokernight.engine.from_view.card_paths import CardPaths, Path
from pokernight.engine.hand import Hand
from pokernight.engine.questions import posts_before_asking
from pokernight.engine.state import starting_stacks
from pokernight.engine.view import View
from pokernight.errors import PokerError, quoted

# For a deal in which every mucked hand is beaten, the opener can open, no bounty is due unseen, and
# a card that a player chose to show was one that they could see.
_TRIES = 2_000
_OUTCOMES = (ev.Passed, ev.Exposed, ev.Discarded, ev.Declared, ev.Folded)


def hand_from_view(view: View, seed: int | None) -> Hand:
    if not isinstance(view, View):
        raise PokerError(f"a view is needed, such as hand.view(0), not {quoted(view)}")
    if any(UNKNOWN in getattr(event, "cards", ()) for event in view.events):
        raise PokerError("a hand can't be dealt from a view that has unknown cards")
    rng = Random() if seed is None else seeded(seed)
    paths, stacks = CardPaths(view, CardMoves(view).moves, rng), starting_stacks(view)
    mucked = [event.seat for event in view.events if isinstance(event, ev.Mucked)]
    may_miss = mucked or view.stakes.seven_deuce or view.game.openers or view.game.has_unseen_cards
    for _ in range(_TRIES if may_miss else 1):
        if hand := _replayed(view, stacks, paths.draw(), None, rng):
            return hand
    # As in a record, whose players may show a beaten hand or muck the best one.
    if hand := _replayed(view, stacks, paths.draw(), mucked, rng):
        return hand
    raise PokerError("no deal was found that agrees with this view")


def _replayed(
    view: View, stacks: list[int], path: Path, mucked: list[int] | None, rng: Random
) -> Hand | None:
    """None if it doesn't come out as the view did."""
    hand = Hand(
        *(view.game, stacks, view.stakes),
        button=view.button,
        deck=path.deck,
        seed=0,
        posts=posts_before_asking(view.posts, view.events),
        mucked=mucked,
        names=view.names,
        prizes=view.prizes,
    )
    seats = range(len(stacks))
    throwers, holders = {discards(s): s for s in seats}, {held_by(s) for s in seats}
    dealer = hand._dealer
    dealer.planned = tuple((throwers[pile], c) for _, pile, c in path.moved if pile in throwers)
    dealer.shows_all = mucked is not None
    given: dict[int, list[Card]] = defaultdict(list)  # by the number of the event
    for move, pile, card in path.moved:
        if pile in holders:
            given[move.event].append(card)

    # Each action logs its own event first, and then those that follow from it.
    while (at := len(dealer.log)) < len(view.events):
        event = view.events[at]
        seat = getattr(event, "seat", -1)
        if isinstance(event, ev.Tabled) and hand.over and hand.view().seats[seat].hidden:
            whole = len(event.cards) > len(dealer.held[seat])  # with the unseen cards
            if not (whole or Counter(event.cards) <= Counter(dealer.held[seat])):
                return None
            hand.show(seat, () if whole else without(event.cards, dealer.up[seat]))
        elif isinstance(event, ev.WouldHaveCome) and hand.can_rabbit_hunt:
            hand.rabbit_hunt()
        elif isinstance(event, ev.Folded):
            hand.leave(seat)
        elif seat in hand.to_act and (legal := hand.legal(seat)):
            if isinstance(event, ev.Raised) and legal.min_raise_to is None:
                return None
            hand.act(seat, _action(view, at, legal, given, rng))
        else:
            return None
    return hand if hand.view(view.seat) == view else None


def _action(view: View, at: int, legal: Legal, given: dict[int, list[Card]], rng: Random) -> Action:
    match view.events[at]:
        case ev.Raised(to=to):
            return Raise(to)
        case ev.Answered(yes=yes):
            return YES if yes else NO
        case ev.Posted(seat) if view.events[at + 1 : at + 2] == (ev.Folded(seat),):
            return Fold()  # which pays the bring-in first
        case ev.Discarded():
            return Choose(given[at])
        case ev.Chose(seat):
            later = enumerate(view.events[at:], at)
            outcomes = ((n, e) for n, e in later if isinstance(e, _OUTCOMES) and e.seat == seat)
            number, outcome = next(outcomes, (-1, None))
            if isinstance(outcome, ev.Declared):
                return Declare(outcome.word)
            if legal.declare:
                return Declare(rng.choice(legal.declare))
            # A choice that has not taken effect is known only if it is the seat's own.
            known = given[number] or (view.chosen if seat == view.seat else ())
            return Choose(known or rng.sample(legal.choose_from or (), min(legal.choose or [0])))
    return Call()
