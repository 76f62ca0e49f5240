from pokernight.engine.bet_sizes import ALL_IN, HALF_POT, POT, TWICE_POT, BetSizer
from tests.helpers import call_round, holdem, play


def on_the_flop(*moves, stack=1000, **more):
    """The sizer of the seat to act, with 100 in the pot and these moves made since."""
    hand = play(call_round(holdem([stack + 50] * 2, blinds=(25, 50), **more)), *moves)
    return BetSizer.of(hand.view(hand.to_act[0]))


def test_a_bet_is_a_part_of_the_pot():
    assert [*map(on_the_flop().total, (0.75, POT, TWICE_POT, ALL_IN))] == [75, 100, 200, 1000]


def test_a_raise_is_a_part_of_the_pot_after_calling():
    assert [*map(on_the_flop("bet 50").total, (HALF_POT, POT))] == [150, 250]


def test_a_total_is_held_to_the_least_bet_the_stack_and_the_limit():
    assert (on_the_flop().total(0.33), on_the_flop().exact(0.33)) == (50, 33)
    assert on_the_flop(stack=120).total(TWICE_POT) == 120
    assert on_the_flop(limit="pot-limit").total(ALL_IN) == 100


def test_there_is_nothing_to_size_for_a_seat_that_may_not_raise_or_for_a_spectator():
    assert on_the_flop("bet 1000") is None
    assert BetSizer.of(holdem([100, 100]).view(None)) is None
