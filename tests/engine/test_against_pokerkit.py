"""Random hold'em hands, played in step with PokerKit.

Any difference must be one of those named here and in `docs/players/rules.md`. Each is
recognised from PokerKit's state and the moves so far, never from our engine's working.
"""

import random
import warnings
from collections import Counter

import pokerkit
import pytest
from pokerkit import Automation, BettingStructure

import pokernight as pn
from tests.helpers import random_action

STRUCTURES = {
    "no-limit": BettingStructure.NO_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "fixed-limit": BettingStructure.FIXED_LIMIT,
}
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)

SHORT_BLIND = "a short blind or straddle doesn't lower the price"
SHORT_POT = "before the flop, the pot limit counts a short blind as a full one"
SHORT_ANTE = "the big-blind ante is paid after the blind"
STRADDLE = "a straddle sets the least raise"
REOPENING = "only a full raise since a player's last action reopens the betting"
HALF_BET = "at fixed limit, an all-in of half a bet counts as a full one, and less is completed"
NO_DECISION = "the last player with chips isn't asked to check"
ODD_CHIPS = "odd chips go one each to the winners, pot by pot"


class Pair:
    """One deal in both engines."""

    def __init__(self, rng, limit):
        players = rng.randint(2, 9)
        top = rng.choice([40, 150, 150, 1000])
        self.stacks = [rng.randint(1, top) for _ in range(players)]
        extra = rng.choice([{}, {}, {"ante": 2}, {"big_blind_ante": 4}, {"straddles": (8,)}])
        self.stakes = pn.Stakes(blinds=(2, 4), limit=limit, **(extra if players > 2 else {}))
        self.blinds = (4, 2) if players == 2 else (2, 4, *self.stakes.straddles)
        self.ours = pn.Hand("holdem", self.stacks, self.stakes, seed=rng.getrandbits(32))
        self.theirs = self._pokerkit_state(limit)
        self.cards = iter(map(str, self.ours.deck))
        self.street, self.raises, self.acted = 0, [], {}
        self.deal()

    def _pokerkit_state(self, limit):
        def street(hole, board, bet, cap):
            cap = cap if limit == "fixed-limit" else None
            bet = bet if limit == "fixed-limit" else 4
            return pokerkit.Street(False, hole, board, False, pokerkit.Opening.POSITION, bet, cap)

        stakes = self.stakes
        streets = [((False, False), 0, 4, 3 - len(stakes.straddles)), ((), 3, 4, 4)]
        return pokerkit.State(
            tuple(automation for automation in Automation if automation not in BY_HAND),
            pokerkit.Deck.STANDARD,
            (pokerkit.StandardHighHand,),
            tuple(street(*row) for row in [*streets, ((), 1, 8, 4), ((), 1, 8, 4)]),
            STRUCTURES[limit],
            not stakes.big_blind_ante,
            stakes.ante or {1: stakes.big_blind_ante},
            (*stakes.blinds, *stakes.straddles),
            0,
            self.stacks,
            len(self.stacks),
        )

    def deal(self):
        state = self.theirs
        while state.can_deal_hole():
            state.deal_hole(next(self.cards))
        while state.can_deal_board():
            state.deal_board("".join(next(self.cards) for _ in range(state.board_dealing_count)))
            self.street, self.raises, self.acted = self.street + 1, [], {}

    def short_post(self):
        stakes, blinds = self.stakes, self.blinds
        if stakes.big_blind_ante and self.stacks[1] < 8:
            return SHORT_ANTE
        biggest = blinds.index(max(blinds))
        return SHORT_BLIND if self.stacks[biggest] - stakes.ante < blinds[biggest] else None

    def their_legal(self):
        state = self.theirs
        return pn.Legal(
            state.checking_or_calling_amount,
            state.min_completion_betting_or_raising_to_amount,
            state.max_completion_betting_or_raising_to_amount,
        )

    def with_full_blinds(self, theirs):
        """What PokerKit would allow if the blinds that were short had been paid in full."""
        if self.street or self.stakes.limit != "pot-limit" or theirs.max_raise_to is None:
            return theirs
        state, seat = self.theirs, self.theirs.actor_index
        posters = zip(self.blinds, self.stacks, strict=False)
        short = sum(max(0, blind - max(0, stack - self.stakes.ante)) for blind, stack in posters)
        most = min(theirs.max_raise_to + short, state.stacks[seat] + state.bets[seat])
        return pn.Legal(theirs.to_call, theirs.min_raise_to, most)

    def known_difference(self, ours, theirs):
        assert ours.to_call == theirs.to_call
        state, fixed = self.theirs, self.stakes.limit == "fixed-limit"
        bet = 8 if fixed and self.street > 1 else 4
        if fixed:
            return HALF_BET if any(step < bet for step in self.raises) else None
        straddled = self.stakes.straddles and not self.street
        full = max([8 if straddled else bet, *self.raises])
        last = self.acted.get(state.actor_index)
        if ours.min_raise_to is None:
            return REOPENING if last is not None and max(state.bets) - last < full else None
        all_in = state.stacks[state.actor_index] + state.bets[state.actor_index]
        assert ours.min_raise_to == min(max(state.bets) + full, all_in)
        if theirs.min_raise_to is None:
            return REOPENING if last is not None and max(state.bets) - last >= full else None
        return STRADDLE if straddled and max(self.raises, default=0) < 8 else None

    def act(self, action):
        state, seat = self.theirs, self.theirs.actor_index
        level = max(state.bets)
        self.ours.act(seat, action)
        if isinstance(action, pn.Raise):
            self.raises.append(action.to - level)
            level = action.to
            state.complete_bet_or_raise_to(action.to)
        elif isinstance(action, pn.Fold):
            state.fold()
        else:
            state.check_or_call()
        self.acted[seat] = level
        self.deal()


def compare(pair, rng):
    """Play the hand out, and return the known differences met on the way."""
    if short := pair.short_post():
        return {short}
    met, state = set(), pair.theirs
    while state.status:
        theirs = pair.their_legal()
        with_chips = sum(bool(s and on) for s, on in zip(state.stacks, state.statuses, strict=True))
        if with_chips == 1 and not theirs.to_call:
            met.add(NO_DECISION)
            state.check_or_call()
            pair.deal()
            continue
        assert pair.ours.to_act == (state.actor_index,)
        ours = both = pair.ours.legal(state.actor_index)
        if ours != theirs and ours == pair.with_full_blinds(theirs):
            met.add(SHORT_POT)
            both = theirs
        elif ours != pair.with_full_blinds(theirs):
            met.add(difference := pair.known_difference(ours, theirs))
            assert difference, (ours, theirs)
            both = pn.Legal(ours.to_call)
        action = random_action(both, rng)
        pair.act(pn.Check() if action == pn.Fold() and not both.to_call else action)
    assert pair.ours.over
    if list(pair.ours.stacks) != state.stacks:
        awards = [event for event in pair.ours.events() if isinstance(event, pn.events.Awarded)]
        odd = [award.amount % len(award.winners) for award in awards]
        assert max(odd) > 1 or sum(map(bool, odd)) > 1
        assert list(pair.ours.stacks) == pytest.approx(state.stacks, abs=sum(odd) - 1)
        met.add(ODD_CHIPS)
    return met


@pytest.mark.parametrize("hands", [150, pytest.param(2500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("limit", STRUCTURES)
def test_who_acts_what_is_legal_and_the_payouts_agree(limit, hands):
    rng, tally = random.Random(f"{limit} {hands}"), Counter()
    with warnings.catch_warnings(action="ignore"):
        for _ in range(hands):
            tally.update(compare(Pair(rng, limit), rng) or ["the same throughout"])
    print(limit, dict(tally))
    assert tally["the same throughout"] > 0.6 * hands
    assert bool(tally[SHORT_POT]) == (limit == "pot-limit")
