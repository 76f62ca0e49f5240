"""Random hands of the other games that PokerKit has, played in step with it.

Stacks are deep or equal, since the differences over short all-ins are covered for hold'em.
"""

import random
import warnings
from collections import Counter

import pokerkit as kit
import pytest

import pokernight as pn
from pokernight.engine import events
from tests.helpers import happened, random_action, text

BY_HAND = ("HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING")
AUTOMATIC = tuple(automation for automation in kit.Automation if automation.name not in BY_HAND)
BLINDS, STUD = pn.Stakes(blinds=(2, 4)), pn.Stakes(ante=1, bring_in=2, min_bet=4)


class OmahaHiLo(kit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter):
    """PokerKit 0.7.7 plays that class at pot limit, despite its name."""

    betting_structure = kit.BettingStructure.FIXED_LIMIT
    max_completion_betting_or_raising_count = 4


GAMES = {
    "omaha": (kit.PotLimitOmahaHoldem, BLINDS, (0, (2, 4), 4)),
    "omaha-hilo": (OmahaHiLo, BLINDS, (0, (2, 4), 4, 8)),
    "short-deck": (kit.NoLimitShortDeckHoldem, pn.Stakes(ante=4, min_bet=4), (4, {-1: 4}, 4)),
    "stud": (kit.FixedLimitSevenCardStud, STUD, (1, 2, 4, 8)),
    "stud-hilo": (kit.FixedLimitSevenCardStudHighLowSplitEightOrBetter, STUD, (1, 2, 4, 8)),
    "razz": (kit.FixedLimitRazz, STUD, (1, 2, 4, 8)),
    "27-single-draw": (kit.NoLimitDeuceToSevenLowballSingleDraw, BLINDS, (0, (2, 4), 4)),
    "27-triple-draw": (kit.FixedLimitDeuceToSevenLowballTripleDraw, BLINDS, (0, (2, 4), 4, 8)),
    "badugi": (kit.FixedLimitBadugi, BLINDS, (0, (2, 4), 4, 8)),
}
CAP = "the big blind is the bet, so the first round is capped a raise sooner"
ODD_CHIPS = "odd chips go one each to the winners"


def deal(state, hand, given):
    """Give PokerKit the cards that our hand has dealt."""
    while True:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_hole():
            seat = state.hole_dealee_index
            cards = [
                c for e in happened(hand, events.Dealt, seat) if e.seat == seat for c in e.cards
            ]
            state.deal_hole(str(cards[given[seat]]))
            given[seat] += 1
        elif state.can_deal_board():
            state.deal_board(
                "".join(map(str, hand.board[len(state.board_cards) :][: state.board_dealing_count]))
            )
        else:
            return


def compare(name, rng):
    kind, stakes, sizes = GAMES[name]
    players = rng.randint(3 if name == "short-deck" else 2, 5)
    hand = pn.Hand(name, [600] * players, stakes, seed=rng.getrandbits(32))
    state = kind.create_state(AUTOMATIC, True, *sizes, 600, players)
    given, met = [0] * players, set()
    deal(state, hand, given)
    while state.status:
        if state.can_stand_pat_or_discard():
            seat = state.stand_patter_or_discarder_index
            assert hand.to_act == (seat,)
            cards = rng.sample(hand.view(seat).cards, rng.choice([0, 0, 1, 1, 2]))
            hand.act(seat, pn.Choose(cards))
            state.stand_pat_or_discard(text(cards).replace(" ", ""))
        else:
            met |= bet(hand, state, rng)
        deal(state, hand, given)
    assert hand.over
    if list(hand.stacks) != state.stacks:
        awards = happened(hand, events.Awarded)
        assert any(award.amount % len(award.winners) > 1 for award in awards)
        assert list(hand.stacks) == pytest.approx(state.stacks, abs=players)
        met.add(ODD_CHIPS)
    return met


def bet(hand, state, rng):
    seat, bring_in = state.actor_index, state.can_post_bring_in()
    assert hand.to_act == (seat,)
    ours, met = hand.legal(seat), set()
    to_call = state.effective_bring_in_amount if bring_in else state.checking_or_calling_amount
    least = state.min_completion_betting_or_raising_to_amount
    theirs = pn.Legal(
        to_call, least, state.max_completion_betting_or_raising_to_amount, bring_in=bring_in
    )
    if ours != theirs:
        assert (ours, max(state.bets), state.street_index) == (pn.Legal(to_call), 16, 0)
        met.add(CAP)
    action = random_action(ours, rng)
    if action == pn.Fold() and (bring_in or not to_call or rng.random() < 0.5):
        action = pn.Call()
    hand.act(seat, action)
    if isinstance(action, pn.Raise):
        state.complete_bet_or_raise_to(action.to)
    else:
        (
            state.fold
            if action == pn.Fold()
            else state.post_bring_in
            if bring_in
            else state.check_or_call
        )()
    return met


@pytest.mark.parametrize("hands", [25, pytest.param(250, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", GAMES)
def test_who_acts_what_is_legal_and_the_payouts_agree(name, hands):
    rng, tally = random.Random(f"{name} {hands}"), Counter()
    with warnings.catch_warnings(action="ignore"):
        for _ in range(hands):
            tally.update(compare(name, rng) or ["the same throughout"])
    print(name, dict(tally))
    assert tally["the same throughout"] > 0.6 * hands
