"""The reasons for the coach's suggestions, in words for someone who has never played.

A reason quotes the figures that are shown beside it, and no other chance.
"""

from pokernight.bots.stay_or_go import draw_cost
from pokernight.cards import Cards, by_rank, pretty
from pokernight.coach.card_decisions import DeclareDecision
from pokernight.coach.decisions import BetDecision
from pokernight.coach.known_cards import share_name
from pokernight.engine import events
from pokernight.engine.actions import Call, Check, Raise
from pokernight.engine.openers import openers_in
from pokernight.engine.view import View
from pokernight.odds.result import percent
from pokernight.ranking.strength import FLUSHES, STRAIGHTS
from pokernight.rules.game import BOTH
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import pair_needed
from pokernight.rules.steps import Change
from pokernight.text.language import capital, message, money, spelt, tr, tr_plural

_HOPELESS = 0.05
_WELL_AHEAD = 0.15  # above an even share

# By whether the chance is under half of an even share, and whether there are outs to speak of.
_BLUFFS = {
    (True, False): message("Your {chance} chance is small, but betting may win the pot at once."),
    (False, False): message("Your {chance} chance is modest, but betting may win the pot at once."),
    (True, True): message(
        "Your {chance} chance is small, but betting may win the pot at once, and if not, {outs} "
        "cards would help."
    ),
    (False, True): message(
        "Your {chance} chance is modest, but betting may win the pot at once, and if not, {outs} "
        "cards would help."
    ),
}


def figure(chance: float) -> str:
    return percent(chance, 0)


def _above(one: float, other: float) -> bool:
    """As they are shown, so that no reason says that 25% is more than 25%."""
    return round(100 * one) > round(100 * other)


def against(view: View) -> str:
    """A sentence that says what the chance measures."""
    if view.game.turns_to_beat:
        return tr("How often you win if nobody folds, going by the cards that you can see.")
    if len(view.game.showdown) * len(view.boards) > 1:
        said = tr_plural(
            "Your average part of the pot if nobody folds, against hands that would have played as "
            "the other player has.",
            "Your average part of the pot if nobody folds, against hands that would have played as "
            "the other {count} players have.",
            len(view.rivals),
        )
    else:
        said = tr_plural(
            "How often you win if nobody folds, against hands that would have played as the other "
            "player has.",
            "How often you win if nobody folds, against hands that would have played as the other "
            "{count} players have.",
            len(view.rivals),
        )
    if any(isinstance(step, Change) for step in view.game.steps[view.step_number :]):
        said += " " + tr("It allows for the cards that everyone has yet to change.")
    return f"{said} {tr('Each board takes half.')}" if view.boards[1:] else said


def for_a_bet(view: View, weighed: BetDecision, outs: int) -> str:
    assert view.legal is not None
    if isinstance(weighed.best, Raise):
        said = _raising(weighed, outs)
    elif weighed.cannot_open:
        said = message(
            "Your chance is {chance}, but this hand can't open the betting; if nobody does, the "
            "pot stays for the next deal."
        )
    elif view.game.turns_to_beat and isinstance(weighed.best, Check):
        said = message(
            "It is free to stay in, and with a chance of {chance} a bet would gain nothing."
        )
    elif weighed.spares_a_bluff:
        said = message(
            "Your {chance} chance is small, and though an expert often bluffs here, that gains "
            "little."
        )
    elif isinstance(weighed.best, Check):
        said = _checking(weighed, outs)
    elif view.legal.bring_in:
        said = message(
            "You must pay this much anyway, and your {chance} chance is no reason to bet more."
        )
    else:
        said = _calling(weighed) if isinstance(weighed.best, Call) else _folding(weighed)
    chance, need, even = map(figure, (weighed.chance, weighed.need, weighed.even_share))
    return tr(said, chance=chance, need=need, even=even, outs=spelt(outs))


def _calling(weighed: BetDecision) -> str:
    if figure(weighed.chance) == figure(weighed.need):
        return message("Your {chance} chance is just what you need, so it is close.")
    if not _above(weighed.price, weighed.chance):
        return message(
            "Your {chance} chance is more than the {need} that you need for this call to pay."
        )
    if weighed.bounty:
        return message(
            "Your {chance} chance is more than the {need} that you need, with the bounty."
        )
    return message(
        "Your {chance} chance is more than the {need} that you need, since this hand can win more "
        "later."
    )


def _folding(weighed: BetDecision) -> str:
    if figure(weighed.chance) == figure(weighed.need):
        return message("Your {chance} chance is just under what you need, so it is close.")
    if weighed.chance < weighed.price:
        return message(
            "Your {chance} chance is less than the {need} that you need for a call to pay."
        )
    if weighed.prizes_count:
        return message(
            "Your {chance} chance is less than the {need} that you need, with prize money at stake."
        )
    if weighed.bets_again:
        return message(
            "Your {chance} chance is less than the {need} that you need, with more betting still "
            "to come."
        )
    return message(
        "Your {chance} chance is less than the {need} that you need, with others yet to act."
    )


def of_the_need(weighed: BetDecision) -> str:
    """Where the need comes from."""
    cost, price = money(weighed.to_call), figure(weighed.price)
    said = tr(
        "Calling costs {cost}, which is {price} of the pot if nobody folds.", cost=cost, price=price
    )
    return f"{said} {_beside_the_price(weighed)}"


def _beside_the_price(weighed: BetDecision) -> str:
    if figure(weighed.need) == figure(weighed.price):
        return tr("So it pays if you win more often than that.")
    if weighed.need < weighed.price and weighed.bounty:
        return tr("You need less than that, since a win also brings the seven-deuce bounty.")
    if weighed.need < weighed.price:
        return tr(
            "You need less than that, since the betting isn't over: this hand can win more when it "
            "improves, or make the others fold."
        )
    if weighed.prizes_count:
        return tr(
            "You need more than that, since the chips that you could lose are worth more in prize "
            "money than those that you could win."
        )
    if weighed.bets_again:
        return tr(
            "You need more than that, since the betting isn't over: others can still make you pay "
            "more, and those with poor hands will fold instead of paying you."
        )
    return tr(
        "You need more than that, since the betting isn't over: those with poor hands will fold "
        "instead of paying you."
    )


def _raising(weighed: BetDecision, outs: int) -> str:
    if _above(weighed.chance, weighed.even_share):
        return message(
            "Your {chance} chance beats an even share of {even}, so make the others pay to stay in."
        )
    if weighed.bounty:
        return message(
            "Your {chance} chance is small, but if they all fold you win the seven-deuce bounty "
            "too."
        )
    return _BLUFFS[2 * weighed.chance < weighed.even_share, outs > 1]


def _checking(weighed: BetDecision, outs: int) -> str:
    chance = weighed.chance
    if chance <= _HOPELESS:
        return message("A chance of {chance} is nothing to bet on, but staying in is free.")
    if not _above(chance, weighed.even_share):
        if outs > 1:
            return message(
                "Your {chance} chance is too small to bet on, but waiting for help is free."
            )
        return message("It is free to stay in, and your {chance} chance is too small to bet on.")
    if chance < weighed.even_share + _WELL_AHEAD:
        return message(
            "It is free to stay in, and your {chance} chance isn't far enough ahead to bet on."
        )
    if weighed.is_followed:
        return message(
            "Your {chance} chance is good, and checking hides that and lets the others bet for you."
        )
    return message(
        "Your {chance} chance is good, but a bet would mostly scare off the hands that you beat."
    )


def for_a_throw(view: View, kept: Cards, chance: float, outs: int) -> str:
    scorers = setup_for(view.game, len(view.seats)).scorers
    what = pretty(by_rank(kept))
    if len(kept) == len(view.cards) and draw_cost(view, 1):
        said = message(
            "Keep every card: you have a chance of {chance} as you are, and a new one isn't worth "
            "its price."
        )
    elif len(kept) == len(view.cards):
        said = message(
            "Keep every card: you have a chance of {chance} as you are, and a new one would likely "
            "spoil it."
        )
    elif not kept:
        said = message(
            "Nothing here is worth keeping, and a new hand gives you a chance of {chance}."
        )
    else:
        down = tuple(card for card in kept if card in view.down)
        score = scorers[0].score(kept, down, view.board, view.wild)
        one_hand = len(scorers) == len({*view.boards}) == 1
        if one_hand and not scorers[0].ranking.is_low and score.category != "high card":
            what = score.value.short_name
        said = message("Keeping {what} is your best hope: a chance of {chance}.")
        if outs > 1:
            said = message(
                "Keeping {what} is your best hope: a chance of {chance}, with {outs} cards that "
                "help."
            )
        must_shed = view.legal and view.legal.choose and len(view.cards) - view.legal.choose[0] < 5
        held = view.score if one_hand and must_shed and not view.board else None
        if held and held.category in (*STRAIGHTS, *FLUSHES, "full house"):
            said = message(
                "You can't keep all five cards of your hand, and keeping {what} is your best "
                "hope: a chance of {chance}."
            )
    if cost := draw_cost(view, len(view.cards) - len(kept)):
        said = message("This draw is worth the {amount} that it costs, for a chance of {chance}.")
    elif _splits_openers(view, kept):
        said = message("You may split your openers, and doing so gives you a chance of {chance}.")
    return tr(said, what=what, chance=figure(chance), outs=spelt(outs), amount=money(cost))


def _splits_openers(view: View, kept: Cards) -> bool:
    first = next((event for event in view.events if isinstance(event, events.Raised)), None)
    if not (view.game.openers and first and first.opening and first.seat == view.seat):
        return False
    rule = setup_for(view.game, len(view.seats)), pair_needed(view.game, view.stakes)
    had, has = (
        bool(own and openers_in(*rule, own, own, view.board, view.wild))
        for own in (view.cards, kept)
    )
    return had and not has


def for_an_exposure(view: View, chance: float) -> str:
    game = view.game
    said = message("Your chance is {chance} whichever you show, and this misleads the others most.")
    if game.own_wild == "lowest-down" or any(s.use == "down-cards" for s in game.showdown):
        said = message(
            "This keeps your best cards down, where they count; your chance is {chance}."
        )
    return tr(said, chance=figure(chance))


def for_a_declaration(weighed: DeclareDecision) -> str:
    word, parts = weighed.best.word, weighed.parts
    if word == BOTH:
        return tr(
            "You should win both ways {chance} of the time, and so the whole pot.",
            chance=figure(parts[BOTH]),
        )
    other = next(one for one in parts if one not in (word, BOTH))
    said = tr(
        "{share} takes {part} of the pot on average, against {other_part} for {other}; one slip "
        "going both ways loses all.",
        share=share_name(word),
        part=figure(parts[word]),
        other=share_name(other),
        other_part=figure(parts[other]),
    )
    return capital(said)
