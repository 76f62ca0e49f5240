"""Suggestions and their reasons, in words for someone who has never played.

A reason quotes the figures that are shown beside it. Where those alone would point the other way,
it says what outweighs them.
"""

from pokernight.cards import Cards, by_rank, pretty
from pokernight.coach.known import rivals_in
from pokernight.coach.weighing import Betting, Declaring
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Raise
from pokernight.engine.choices import VERBS
from pokernight.engine.view import View
from pokernight.odds.result import percent
from pokernight.rules.game import BOTH
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import CardChoice, Draw, Pass
from pokernight.words import capital, counted, listed, money, spelt

_HOPELESS = 0.05
_WELL_AHEAD = 0.15  # above an even share


def figure(chance: float) -> str:
    return percent(chance, 0)


def _above(one: float, other: float) -> bool:
    """As they are shown, so that no reason says that 25% is more than 25%."""
    return round(100 * one) > round(100 * other)


def in_words(view: View, action: Action) -> str:
    """`Call $200`, `Pass 7♣ 4♦ 2♠`: as the table's buttons put it."""
    legal, me = view.legal, view.seats[view.seat or 0]
    assert legal is not None
    match action:
        case Call() if legal.to_call:
            verb = "Bring in" if legal.bring_in else "Call"
            return f"{verb} {money(legal.to_call)}{', all in' * (legal.to_call == me.stack)}"
        case Raise(to) if to == me.bet + me.stack:
            return f"Go all in for {money(to)}"
        case Raise(to):
            opening = legal.bring_in or not (me.bet or legal.to_call)
            return f"{'Bet' if opening else 'Raise to'} {money(to)}"
        case Choose(cards) if isinstance(view.step, CardChoice):
            verb = capital(VERBS[type(view.step)])
            return f"{verb} {pretty(by_rank(cards))}" if cards else "Stand pat"
    return capital(str(action))


def against(view: View) -> str:
    """What the chance is a chance of."""
    rivals = counted(len(rivals_in(view)), "player")
    what = "Your average part of the pot" if len(view.game.showdown) > 1 else "How often you win"
    said = f"{what} against {rivals} with random hidden cards, if nobody folds"
    if any(isinstance(step, (Pass, Draw)) for step in view.game.steps[view.step_number :]):
        said += ", and you change cards once while they keep theirs"
    return said + " and the wild cards stay as they are" * bool(view.game.wild_after) + "."


def for_a_bet(view: View, weighed: Betting, chance: float, outs: int) -> str:
    assert view.legal is not None
    if isinstance(weighed.best, Raise):
        return _raising(view, weighed, chance, outs)
    if isinstance(weighed.best, Check):
        return _checking(weighed, chance, outs)
    if view.legal.bring_in:
        return f"You must pay this much anyway, and your {figure(chance)} chance isn't worth more."
    if isinstance(weighed.best, Call):
        return _calling(view, weighed, chance)
    return _folding(view, weighed, chance)


def _rises(weighed: Betting, chance: float) -> str:
    return (
        f"The hands they likely hold lift your {figure(chance)} chance to {figure(weighed.chance)}"
    )


def _raising(view: View, weighed: Betting, chance: float, outs: int) -> str:
    yours, even = f"Your {figure(chance)} chance", figure(weighed.even_share)
    if _above(chance, weighed.even_share):
        if _above(view.price, chance):
            return (
                f"{yours} beats an average hand's {even}, and will grow as a raise drives some out."
            )
        return f"{yours} beats an average hand's {even}, so make the others pay to stay in."
    if _above(weighed.chance, weighed.even_share):
        return f"{_rises(weighed, chance)}, enough to bet on."
    hope = f", and if not, {spelt(outs)} cards would help" if outs > 1 else ""
    return f"{yours} is modest, but betting may win the pot at once{hope}."


def _checking(weighed: Betting, chance: float, outs: int) -> str:
    yours = f"your {figure(chance)} chance"
    if not _above(chance, weighed.even_share):
        if chance <= _HOPELESS:
            return f"A chance of {figure(chance)} is nothing to bet on, but staying in is free."
        if outs > 1:
            return f"{capital(yours)} is too small to bet on, but waiting for help is free."
        return f"It is free to stay in, and {yours} is too small to bet on."
    modest = weighed.chance < weighed.even_share + _WELL_AHEAD
    behind = not _above(weighed.chance, weighed.even_share) and _above(chance, weighed.chance)
    if behind or (modest and chance > weighed.chance + _WELL_AHEAD):
        return (
            f"The hands they likely hold cut {yours} to {figure(weighed.chance)}, "
            "so stay in for free."
        )
    if modest:
        return f"It is free to stay in, and {yours} isn't far enough ahead to bet on."
    return f"{capital(yours)} is good, but a bet would mostly scare off the hands that you beat."


def _calling(view: View, weighed: Betting, chance: float) -> str:
    yours, price = f"Your {figure(chance)} chance", figure(view.price)
    if _above(chance, view.price):
        return f"{yours} is more than the {price} that you need for this call to pay."
    if not _above(view.price, chance):
        return f"{yours} is just the {price} that you need, so it is close."
    if not _above(view.price, weighed.chance):
        return f"{_rises(weighed, chance)}, and you need {price}."
    if weighed.yet_to_act:
        rivals = spelt(len(rivals_in(view)))
        return f"{yours} is under {price}, but it is against all {rivals}, and some may yet fold."
    return f"{yours} is under {price}, but if your cards come you can win more in later bets."


def _folding(view: View, weighed: Betting, chance: float) -> str:
    yours, price = f"your {figure(chance)} chance", figure(view.price)
    if _above(view.price, chance):
        return f"{capital(yours)} is less than the {price} that you need for a call to pay."
    if _above(view.price, weighed.chance):
        return (
            f"The hands they likely hold cut {yours} to {figure(weighed.chance)}, "
            f"and you need {price}."
        )
    if weighed.more_betting:
        return f"{capital(yours)} covers the {price} needed now, but not the bets still to come."
    if weighed.yet_to_act:
        return f"{capital(yours)} covers the {price} needed, but someone yet to act may raise."
    return f"The hands they likely hold cut {yours} to just under the {price} you need."


def for_a_throw(view: View, kept: Cards, chance: float, outs: int) -> str:
    odds = f"a chance of {figure(chance)}"
    if len(kept) == len(view.cards):
        return f"Keep every card: you have {odds} as you are, and a new one would likely spoil it."
    if not kept:
        return f"Nothing here is worth keeping, and a new hand gives you {odds}."
    scorers = setup_for(view.game, len(view.seats)).scorers
    down = tuple(card for card in kept if card in view.down)
    score = scorers[0].score(kept, down, view.board, view.wild)
    what = pretty(by_rank(kept))
    if len(scorers) == 1 and not scorers[0].ranking.is_low and score.category != "high card":
        what = str(score).rpartition(", ")[2]  # `kings and nines`
    hope = f", with {spelt(outs)} cards that help" if outs > 1 else ""
    return f"Keeping {what} is your best hope: {odds}{hope}."


def for_an_exposure(chance: float, down_cards_count: bool) -> str:
    if down_cards_count:
        return (
            f"This keeps your best cards down, where they count; your chance is {figure(chance)}."
        )
    return f"Your chance is {figure(chance)} whichever you show, and this gives the least away."


def for_a_declaration(weighed: Declaring) -> str:
    word, parts = weighed.best.word, weighed.parts
    others = listed(f"{figure(parts[one])} for {one}" for one in parts if one not in (word, BOTH))
    if weighed.best == Declare(BOTH):
        return f"You should win both ways {figure(parts[BOTH])} of the time, and so the whole pot."
    return (
        f"By their play, {word} takes {figure(parts[word])} of the pot on average, against "
        f"{others}; one slip going both ways loses all."
    )
