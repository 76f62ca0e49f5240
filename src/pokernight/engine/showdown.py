"""The end of a hand: who shows, who wins each pot, and why."""

from msgspec import Struct

from pokernight.cards import UNKNOWN, Cards
from pokernight.engine.betting import Betting
from pokernight.engine.dealer import Dealer
from pokernight.engine.events import Awarded, Event, Mucked, Showed
from pokernight.engine.pots import Pot, build_pots, divide
from pokernight.ranking.score import Score, verdict
from pokernight.rules.setup import Setup

# Each hand that was shown, with its score for each share.
Shown = dict[int, list[Score]]


def settle(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> None:
    """Hold the showdown if there is one, and pay every pot."""
    pots = build_pots(betting.paid, betting.dead, betting.live)
    shown = _show(setup, betting, dealer, mucked) if len(betting.live) > 1 else {}
    shares = setup.game.showdown
    for pot in reversed(pots):  # side pots first, as a dealer pays them
        rivals = [seat for seat in pot.seats if seat in shown]
        if len(pot.seats) == 1 or not rivals:
            why = "everyone else folded" if len(pot.seats) == 1 else "no hand is shown"
            _pay(betting, pot.name, pot.amount, _without_showing(pot, mucked), {}, why)
            continue
        for at, amount in enumerate(divide(pot.amount, len(shares))):
            scores = {seat: shown[seat][at] for seat in rivals}
            best = max(score.key for score in scores.values())
            winners = tuple(seat for seat in rivals if scores[seat].key == best)
            name = f"{shares[at].name} half of the {pot.name}" if len(shares) > 1 else pot.name
            _pay(betting, name, amount, winners, scores, "no other hand is shown")


def _show(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> Shown:
    everyone = setup.game.show == "all" or len(betting.able) < len(betting.live)
    shares = range(len(setup.rankings))
    shown: Shown = {}
    for seat in betting.live_from(betting.leader):
        cards = dealer.held[seat]
        if seat not in mucked and UNKNOWN not in cards + dealer.board:
            scores = [setup.score(cards, dealer.board, share) for share in shares]
            # With nobody all in there is one pot, so any hand already shown is a rival.
            if everyone or not _beaten(scores, shown):
                shown[seat] = scores
                betting.log.append(_Showing(seat, dealer.reveal(seat), scores[0]))
                continue
        betting.log.append(Mucked(seat))
    return shown


def _beaten(scores: list[Score], shown: Shown) -> bool:
    """A hand that loses only on the tie rule is shown, so that the result can say why it lost."""
    for share, score in enumerate(scores):
        if not any(rival[share].key[0] > score.key[0] for rival in shown.values()):
            return False
    return True


def _without_showing(pot: Pot, mucked: tuple[int, ...]) -> tuple[int, ...]:
    """A pot that nobody shows for goes to those who never mucked, or else to the last who did."""
    stayed = tuple(seat for seat in pot.seats if seat not in mucked)
    return stayed or (max(pot.seats, key=mucked.index),)


def _pay(
    betting: Betting,
    pot: str,
    amount: int,
    winners: tuple[int, ...],
    scores: dict[int, Score],
    why: str,
) -> None:
    payouts = divide(amount, len(winners))
    for seat, chips in zip(winners, payouts, strict=True):
        betting.stacks[seat] += chips
    betting.pot -= amount
    betting.log.append(_Award(pot, amount, winners, payouts, scores, why))


class _Showing(Struct):
    """Naming a hand costs more than scoring it, so it waits until someone asks."""

    seat: int
    cards: Cards
    score: Score

    def seen_by(self, seat: int | None) -> Event:
        return Showed(self.seat, self.cards, str(self.score), self.score.cards)


class _Award(Struct):
    pot: str
    amount: int
    winners: tuple[int, ...]
    payouts: tuple[int, ...]
    scores: dict[int, Score]  # shown hands only, so that the reason gives no mucked one away
    unopposed: str  # the reason, when there are no two of them to compare

    def seen_by(self, seat: int | None) -> Event:
        hand = str(self.scores[self.winners[0]]) if self.scores else ""
        reason = verdict(self.scores.values()) if len(self.scores) > 1 else self.unopposed
        return Awarded(self.pot, self.amount, self.winners, self.payouts, hand, reason)
