"""The end of a hand: who shows, who wins each pot, and why."""

from msgspec import Struct

from pokernight.cards import UNKNOWN, Cards
from pokernight.engine.betting import Betting
from pokernight.engine.dealer import Dealer
from pokernight.engine.events import Awarded, Event, Mucked, Showed
from pokernight.engine.pots import Pot, build_pots, divide
from pokernight.engine.split_pots import Shown, claims_on
from pokernight.ranking.score import Score, in_words, verdict
from pokernight.rules.setup import Setup


def settle(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> None:
    """Hold the showdown if there is one, and pay every pot."""
    pots = _pots(betting)
    shown = _show(setup, betting, dealer, mucked) if len(betting.live) > 1 else {}
    for pot in reversed(pots):  # side pots first, as a dealer pays them
        rivals = {seat: shown[seat] for seat in pot.seats if seat in shown}
        if len(pot.seats) == 1 or not rivals:
            why = "everyone else folded" if len(pot.seats) == 1 else "no hand is shown"
            _pay(betting, pot.name, pot.amount, _without_showing(pot, mucked), {}, why)
            continue
        claims = claims_on(setup.game.showdown, rivals, dealer.declared)
        for claim, amount in zip(claims, divide(pot.amount, len(claims)), strict=True):
            best = max(score.key for score in claim.scores.values())
            winners = tuple(seat for seat, score in claim.scores.items() if score.key == best)
            name = f"{claim.share} half of the {pot.name}" if len(claims) > 1 else pot.name
            _pay(betting, name, amount, winners, claim.scores, claim.unopposed, claim.aside)


def _pots(betting: Betting) -> list[Pot]:
    """Nobody wins more than they matched, so a side pot stays with the last to leave it."""
    if (gone := betting.left_alone) is None:
        return build_pots(betting.paid, betting.dead, betting.live)
    *contested, own = build_pots(betting.paid, betting.dead, [*betting.live, gone])
    return [*(pot._replace(seats=pot.seats[:-1]) for pot in contested), own]


def _show(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> Shown:
    all_in = len(betting.able) < len(betting.live)
    everyone = setup.game.show == "all" or all_in or dealer.declared or dealer.shows_all
    shown: Shown = {}
    for seat in betting.live_from(betting.leader):
        dealer.recall(seat)
        cards, down = dealer.held[seat], dealer.down(seat)
        if seat not in mucked and UNKNOWN not in cards + dealer.board:
            scores = [s.score(cards, down, dealer.board, dealer.wild) for s in setup.scorers]
            # With nobody all in there is one pot, so any hand already shown is a rival.
            if everyone or not _beaten(scores, shown):
                shown[seat] = scores
                betting.log.append(_Showing(seat, dealer.reveal(seat), scores))
                continue
        betting.log.append(Mucked(seat))
    return shown


def _beaten(scores: list[Score], shown: Shown) -> bool:
    """A hand that loses only on the tie rule is shown, so that the result can say why it lost."""
    for share, score in enumerate(scores):
        if score.key[0] and not any(rival[share].key[0] > score.key[0] for rival in shown.values()):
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
    aside: str = "",
) -> None:
    payouts = divide(amount, len(winners))
    for seat, chips in zip(winners, payouts, strict=True):
        betting.stacks[seat] += chips
    betting.pot -= amount
    betting.log.append(_Award(pot, amount, winners, payouts, scores, why, aside))


class _Showing(Struct):
    """Naming a hand costs more than scoring it, so it waits until someone asks."""

    seat: int
    cards: Cards
    scores: list[Score]

    def seen_by(self, seat: int | None) -> Event:
        wild = tuple(card for card in self.cards if self.scores[0].is_wild(card))
        return Showed(self.seat, self.cards, in_words(self.scores), self.scores[0].cards, wild)


class _Award(Struct):
    pot: str
    amount: int
    winners: tuple[int, ...]
    payouts: tuple[int, ...]
    scores: dict[int, Score]  # shown hands only, so that the reason gives no mucked one away
    unopposed: str  # the reason, when there are no two of them to compare
    aside: str

    def seen_by(self, seat: int | None) -> Event:
        hand = str(self.scores[self.winners[0]]) if self.scores else ""
        reason = verdict(self.scores.values()) if len(self.scores) > 1 else self.unopposed
        reason += f"; {self.aside}" * bool(self.aside)
        best = tuple(self.scores[seat].cards for seat in self.winners) if self.scores else ()
        return Awarded(self.pot, self.amount, self.winners, self.payouts, hand, reason, best)
