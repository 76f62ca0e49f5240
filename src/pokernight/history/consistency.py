"""Checking that a record's chips and cards add up, which takes none of the rules of play."""

from collections.abc import Sequence

from msgspec.structs import astuple

from pokernight.cards import UNKNOWN, Cards
from pokernight.engine import events as ev
from pokernight.engine.state import State
from pokernight.errors import PokerError
from pokernight.history.header import MOST_MONEY, Header, check_count
from pokernight.history.script import check_dealt, may_have_reshuffled
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import MOST_CARDS, Draw
from pokernight.text.language import message, tr

Events = Sequence[ev.Event]
# Most events are these, which have a seat and no cards.
_PLAIN = (ev.Folded, ev.Called, ev.Checked, ev.Raised, ev.Opened, ev.Posted)
_WITH_CARDS = (ev.Dealt, ev.Turned, ev.Passed, ev.Exposed, ev.Tabled, ev.Showed)
_MOST_STACKS = 1_000
_AFTER_THE_POTS = (ev.PaidOutside, ev.WouldHaveCome, ev.ShowedOpeners, ev.Matched)


def check_sums(header: Header, events: Events, payoffs: tuple[int, ...], rake: int) -> None:
    """Refuse events whose chips or cards don't add up, which means that the record is damaged."""
    _check_amounts(header, events)
    _check_events(header, events)
    _check_after_the_pots(events)
    _check_cards(header, events)
    state = _followed(header, events)
    for name, stack, seat in zip(header.names, header.stacks, state.seats, strict=True):
        if not seat.dealt or len(state.board + seat.cards) > 2 * MOST_CARDS:
            raise PokerError(tr("{name} is dealt no cards, or more than any game has", name=name))
        if seat.hidden < 0:
            raise PokerError(tr("{name} shows more cards than they hold", name=name))
        if stack and seat.won + seat.outside - seat.matched - seat.stack > stack:
            raise PokerError(tr("{name} bets more than their stack", name=name))
    if not pots_paid(events):
        raise PokerError(tr("the record stops before the pot is won"))
    if payoffs != (found := tuple(seat.stack for seat in state.seats)):
        why = message("the payoffs are {stated}, but the events give {found}")
        raise PokerError(tr(why, stated=payoffs, found=found))
    if (paid := outside_in(events, len(payoffs))) != header.outside * any(header.outside):
        why = message("`outside` is {stated}, but the events give {found}")
        raise PokerError(tr(why, stated=header.outside, found=paid))
    brought = sum(event.amount for event in events if type(event) is ev.CarriedIn)
    if brought != (header.stakes.carried.chips if header.stakes.carried else 0):
        raise PokerError(tr("the pot from the last deal isn't the one that the stakes give"))
    if not 0 <= rake == state.pot == sum(paid) + brought - state.carried - sum(payoffs):
        why = message("the rake is {rake}, but the awards leave {left} in the pot")
        raise PokerError(tr(why, rake=rake, left=state.pot))


def check_pot_shares(header: Header, events: Events, shares: tuple[int, ...]) -> None:
    """A share may be of a pot that grew while its player sat out, so the hand doesn't bound it."""
    check_count("pot_shares", shares, len(header.names))
    if ev.CarriedOut not in map(type, events):
        raise PokerError(tr("`pot_shares` is only for a hand that leaves a pot for the next"))
    if not all(0 <= chips < MOST_MONEY / header.chip for chips in shares):
        raise PokerError(tr("an amount or a number is too small or too large"))


def cards_of(event: ev.Event) -> Cards:
    """Its cards, with `??` for each where it has only their count."""
    known: Cards = getattr(event, "cards", ())
    return known or (UNKNOWN,) * getattr(event, "count", 0)


def outside_in(events: Events, players: int) -> tuple[int, ...]:
    """What each seat gets apart from the pot, or nothing at all if no chips move that way."""
    chips = [0] * players
    for event in events:
        if type(event) is ev.PaidOutside:
            chips[event.seat] += event.amount
    return tuple(chips) if any(chips) else ()


def pots_paid(events: Events) -> int:
    """How many events there are up to the last award or, with none, until the pot is carried."""
    for kind in (ev.Awarded, ev.CarriedOut):
        for at in range(len(events), 0, -1):
            if type(events[at - 1]) is kind:
                return at
    return 0


def _check_amounts(header: Header, events: Events) -> None:
    """A pot may be many stacks, but no amount is so large that it couldn't be counted or shown."""
    amounts = [getattr(one, "amount", 0) for one in (*events, *header.posts)]
    amounts += [event.to for event in events if type(event) is ev.Raised]
    amounts += [chips for event in events if type(event) is ev.Awarded for chips in event.payouts]
    for value in astuple(header.stakes):
        amounts += [value] if type(value) is int else value if type(value) is tuple else ()
    if max(map(abs, amounts)) >= _MOST_STACKS * MOST_MONEY / header.chip:
        raise PokerError(tr("an amount or a number is too small or too large"))


def _check_events(header: Header, events: Events) -> None:
    seats = set(range(len(header.names)))
    deck = len(setup_for(header.game, len(seats)).deck)
    runs = 1 + [*map(type, events)].count(ev.RunAgain)
    for at, event in enumerate(events, 1):
        is_sound = isinstance(event, _PLAIN) and event.seat in seats
        if not is_sound and (why := _fault_in(event, seats, deck, runs, header.stakes.boards)):
            raise PokerError(tr(why, number=at))
    if runs > 4:
        raise PokerError(tr("a board is run four times at most"))
    if runs > 1:
        _check_runs(header, events)


def _fault_in(event: ev.Event, seats: set[int], deck: int, runs: int, boards: int) -> str | None:
    award = event if isinstance(event, ev.Awarded) else None
    named = award.winners if award else (getattr(event, "seat", 0),)
    named += (event.to,) if isinstance(event, ev.Passed) else getattr(event, "seats", ())
    if not seats.issuperset(named):
        return message("event {number} names a seat that isn't dealt in")
    if not 0 <= getattr(event, "count", 0) <= deck or len(cards_of(event)) > deck:
        return message("event {number} has more cards than the deck, or fewer than none")
    if award and not 0 < len(named) == len(award.payouts) == len(award.best or award.payouts):
        return message("event {number} doesn't have a payout for each winner")
    if getattr(event, "board", 0) not in range(boards):
        return message("event {number} names a board that the hand doesn't have")
    part = award and award.part
    if part and not (0 <= part.run < part.runs <= runs and 0 <= part.board < part.boards <= boards):
        return message("event {number} names a run or a board that the hand doesn't have")
    if isinstance(event, ev.WouldHaveCome) and len(event.seats) not in (0, len(event.cards)):
        return message("event {number} doesn't have a seat for each card")
    if isinstance(event, (ev.Turned, ev.Dealt, ev.WouldHaveCome)) and not cards_of(event):
        return message("event {number} deals no cards")
    return None


def _check_cards(header: Header, events: Events) -> None:
    setup = setup_for(header.game, len(header.names))
    board = tuple(
        card for e in events if isinstance(e, (ev.Turned, ev.WouldHaveCome)) for card in e.cards
    )
    dealt = [e.cards for e in events if isinstance(e, ev.Dealt)]
    # Where discards can come round again, a card may be dealt twice.
    again = ev.Reshuffled() in events or any(isinstance(s, Draw) for s in header.game.steps)
    used = len(board) + sum(e.count for e in events if isinstance(e, ev.Dealt))
    again = again or may_have_reshuffled(setup, used)
    showing = ev.Showed if again else (ev.Showed, ev.Tabled)
    shown = {e.seat: e.cards for e in events if isinstance(e, showing)}
    check_dealt(setup, sum(shown.values(), board))
    if not again:
        check_dealt(setup, sum(dealt, board))


def _followed(header: Header, events: Events) -> State:
    """The state at the end. A live hand that had a card twice could not be named."""
    state, setup = State([0] * len(header.names)), setup_for(header.game, len(header.names))
    for event in events:
        state.apply(event)
        if isinstance(event, _WITH_CARDS) and event.cards:
            changed = getattr(event, "to", getattr(event, "seat", None))
            for at in state.live:
                if changed in (at, None):
                    for cards in filter(None, (state.seats[at].cards, state.seats[at].up)):
                        check_dealt(setup, sum(state.boards, cards))
    return state


def _check_after_the_pots(events: Events) -> None:
    paid = pots_paid(events)
    for at, event in enumerate(events[:paid], 1):
        if type(event) in _AFTER_THE_POTS:
            raise PokerError(
                tr("event {number} can come only after the last pot is won", number=at)
            )
    for at, event in enumerate(events[paid:], paid + 1):
        if paid and not isinstance(event, (ev.Tabled, ev.CarriedOut, *_AFTER_THE_POTS)):
            raise PokerError(tr("event {number} can't come after the last pot is won", number=at))


def _check_runs(header: Header, events: Events) -> None:
    """Each run keeps cards that were there, and ends with whole boards and whole hands."""
    state = State([0] * len(header.names))
    for at, event in enumerate(events, 1):
        held = [len(seat.cards) for seat in state.seats]
        if isinstance(event, ev.RunAgain):
            kept = zip((event.kept, *event.held), (len(state.board), *held), strict=False)
            if len(event.held) not in (0, len(held)) or not all(0 <= n <= had for n, had in kept):
                raise PokerError(tr("event {number} keeps cards that weren't dealt", number=at))
        elif isinstance(event, ev.Showed):
            sizes = set(map(len, state.boards + state.earlier_boards))
            if len(event.cards) != held[event.seat] or len(sizes) > 1:
                raise PokerError(
                    tr(
                        "event {number} comes after too many cards of its run, or too few",
                        number=at,
                    )
                )
        state.apply(event)
