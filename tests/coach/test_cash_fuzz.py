"""House bots, the coach and the all-in percentages, through random hands at a cash table."""

from random import Random

import pytest

import pokernight as pn
from pokernight import events as ev
from pokernight.bots import HouseBot
from pokernight.bots.house_bot import stand_in
from pokernight.bots.rough_play import rough
from pokernight.bots.sparring import SPARRING
from pokernight.bots.talk import occasions
from pokernight.coach import advise, cost_of, ranges_of, why_lost, wording
from pokernight.coach.loss import with_own_reasons
from pokernight.engine.actions import why_illegal
from pokernight.games import game_names
from pokernight.odds.all_in import expected_payoffs, run_out
from pokernight.rules.reader import read_game
from tests.engine import cash_hands

BET = {"bet": "small"}
STEPS = [{"deal": 4}, BET, {"board": 3}, {"pass": 1}, BET, {"draw": 2}, {"board": 2}, BET]
HI_LO = [{"ranking": "high"}, {"ranking": "ace-to-five"}]
HOUSE_GAMES = [
    read_game("changes", {"steps": STEPS, "showdown": HI_LO[:1]}),
    read_game(
        "declared", {"steps": [*STEPS[:3], BET, {"declare": "at-once"}, BET], "showdown": HI_LO}
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*game_names(), *HOUSE_GAMES], ids=str)
def test_random_cash_hands(game):
    game = pn.game(game)
    levels = ("expert", "normal", "easy", "expert")
    bots = [HouseBot(at, level=level, style="wild") for at, level in enumerate(levels)]
    for seed in range(16 if game.allows_two_boards else 6):
        rng = Random(f"{game} {seed}")
        players = rng.randint(2, min(4, game.max_players))
        stacks = [rng.choice([1, 4, 9, 9, 20, 20, 400]) for _ in range(players)]
        hand = pn.Hand(game, stacks, cash_hands.random_stakes(game, players, rng), seed=seed)
        while not hand.over:
            view = hand.view(seat := rng.choice(hand.to_act))
            action = cash_hands.eager_action(view.legal, rng)
            partner = SPARRING[rng.choice([*SPARRING])](seed)
            answers = [*bots[seat].policy(view), partner(view), stand_in(view)]
            answers += [] if view.question else [rough(view, view.legal, rng)]
            assert not any(why_illegal(answer, view.legal, view.stakes) for answer in answers)
            if view.question or rng.random() < 0.3:
                check_advice(view, action)
            hand.act(seat, action)
        cash_hands.after_the_hand(hand, rng)
        check_percentages(hand)
        occasions(hand.view(), 0)
        for seat in range(players):
            bots[seat].hand_over(hand.view(seat))
            check_loss(hand.view(seat))


def check_advice(view, action):
    advice = advise(view)
    assert not why_illegal(advice.action, view.legal, view.stakes)
    assert 0 <= advice.read <= 1
    assert 0 <= advice.chance.equity <= 1
    assert not {card for outs in advice.outs for card in outs.cards} & {*view.shared}
    assert all(wording.verdict(option, advice) for option in advice.options)
    assert cost_of(view, action).chips >= 0
    assert all(wording.range_lines(rival) for rival in ranges_of(view))


def check_percentages(hand):
    """After each run's last card, they are the parts of the main pot that the engine pays."""
    events, points = hand.events(), dict(run_out(hand.view()))
    if expected := expected_payoffs(hand.view()):
        carried = hand.stakes.carried.chips if hand.stakes.carried else 0
        assert sum(expected) == pytest.approx(carried, abs=1e-6)
    awards = [(at, e) for at, e in enumerate(events) if type(e) is ev.Awarded and not e.part.number]
    for run in {award.part.run for _, award in awards} if points else ():
        paid = [(at, award) for at, award in awards if award.part.run == run]
        for seat, part in points[max(at for at in points if at <= paid[0][0])].items():
            won = sum(
                1 / len(award.winners) / (1 + award.part.half) / award.part.boards
                for _, award in paid
                if seat in award.winners
            )
            assert part == pytest.approx(won), events


def check_loss(view):
    """Each matchup has the hands that the engine scored for that run and board."""
    assert len(with_own_reasons(view.events, view)) == len(view.events)
    loss, run, shown = why_lost(view), 0, {}
    for event in view.events:
        run += type(event) is ev.RunAgain
        if type(event) is ev.Showed:
            shown[view.names[event.seat], run, event.board] = [*map(str, event.values)]
    parts = {e.part.where: e.part for e in view.events if type(e) is ev.Awarded}
    for matchup in loss.matchups if loss else ():
        if matchup.theirs and ev.Dropped(view.seat, "beaten") not in view.events:
            where = parts[matchup.where].run, parts[matchup.where].board
            assert matchup.theirs.hand in shown[matchup.theirs.name, *where]
            own = shown.get((view.names[view.seat], *where), ())
            if len(own) == len(view.game.showdown):
                assert matchup.yours.hand in own
