"""Simple players to measure others against. All choose cards as `normal` does, but for `random`."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from pokernight.bots import stay_or_go
from pokernight.bots.house_bot import HouseBot, stand_in
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.bet_sizes import POT, BetSizer
from pokernight.engine.deck import seeded
from pokernight.engine.view import View
from pokernight.rules.stakes import exact_raises

_Bot: TypeAlias = Callable[[View], Action]
_Betting: TypeAlias = Callable[[View, Legal, HouseBot], Action]


def _caller(view: View, legal: Legal, aide: HouseBot) -> Action:
    return Call()


def _raiser(view: View, legal: Legal, aide: HouseBot) -> Action:
    return Raise(legal.min_raise_to) if legal.min_raise_to else Call()


def _shover(view: View, legal: Legal, aide: HouseBot) -> Action:
    return Raise(legal.max_raise_to) if legal.max_raise_to else Call()


def _rock(view: View, legal: Legal, aide: HouseBot) -> Action:
    against_each = aide.equity(view) ** (1 / len(view.rivals))
    if against_each > 0.8:
        return _pot(view)
    return Call() if against_each > 0.62 else stand_in(view)


def _equity(view: View, legal: Legal, aide: HouseBot) -> Action:
    equity = aide.equity(view)
    if equity > 1 / (1 + len(view.rivals)) + 0.2:
        return _pot(view)
    return Call() if equity >= view.price else stand_in(view)


# Cheap tricks, each on top of the play of `equity`.


def _stabber(view: View, legal: Legal, aide: HouseBot) -> Action:
    return _equity(view, legal, aide) if legal.to_call else _pot(view)


def _needler(view: View, legal: Legal, aide: HouseBot) -> Action:
    return (_equity if legal.to_call else _raiser)(view, legal, aide)


def _bomber(view: View, legal: Legal, aide: HouseBot) -> Action:
    usual = _equity(view, legal, aide)
    return _shover(view, legal, aide) if isinstance(usual, Raise) else usual


def _bully(view: View, legal: Legal, aide: HouseBot) -> Action:
    """Raises every bet, but goes by its cards once it has chips in for the round."""
    fresh = legal.to_call and view.me.bet <= (view.stakes.min_bet or 0)
    return _pot(view) if fresh and legal.min_raise_to else _equity(view, legal, aide)


def _pot(view: View) -> Action:
    sizer = BetSizer.of(view, full_blinds=True)
    return Raise(sizer.total(POT)) if sizer else Call()


def _partner(betting: _Betting, seed: int | None) -> _Bot:
    return partial(_with_an_aide, betting, HouseBot(seed))


def _with_an_aide(betting: _Betting, aide: HouseBot, view: View) -> Action:
    if view.legal and stay_or_go.asks_to_stay(view):
        return stay_or_go.answer(view, _stays(betting, view, aide))
    if view.legal is None or view.legal.to_call is None:
        return aide(view)
    return betting(view, view.legal, aide)


def _stays(betting: _Betting, view: View, aide: HouseBot) -> bool:
    """Whether to be in, or to pay for a card: as the bot would call."""
    if betting in (_caller, _raiser, _shover):
        return True
    if betting is _rock:
        return aide.equity(view) ** (1 / len(view.rivals)) > 0.8 or not stay_or_go.at_risk(view)
    return aide.equity(view) >= stay_or_go.break_even(view)


def _random(seed: int | None) -> _Bot:
    return partial(_at_random, Random() if seed is None else seeded(seed))


def _at_random(rng: Random, view: View) -> Action:
    """Each kind of action is as likely as another, as is each amount. It never folds free."""
    legal = view.legal or Legal()
    if legal.declare:
        return Declare(rng.choice(legal.declare))
    if legal.choose and legal.choose_from is not None:
        return Choose(rng.sample(legal.choose_from, rng.choice(legal.choose)))
    actions: list[Action] = [Call(), Fold()] if legal.to_call else [Check()]
    if legal.min_raise_to and legal.max_raise_to:
        sizes = legal.min_raise_to, legal.max_raise_to
        two_only = exact_raises(view.stakes) and len({*sizes}) == 2
        actions.append(Raise(rng.choice(sizes) if two_only else rng.randint(*sizes)))
    return rng.choice(actions)


_BETTING = (_caller, _raiser, _shover, _rock, _equity, _stabber, _needler, _bomber, _bully)
#: Each makes a bot from a seed.
SPARRING: dict[str, Callable[[int | None], _Bot]] = {
    "random": _random,
    **{betting.__name__.lstrip("_"): partial(_partner, betting) for betting in _BETTING},
}
