"""The showdown: who shows, who wins each pot or half of one, and paying them."""

from typing import TypeAlias

from msgspec import Struct

from pokernight.cards import Cards, all_known
from pokernight.engine.betting import Betting
from pokernight.engine.dealer import Dealer
from pokernight.engine.events import Awarded, Event, Mucked, Showed
from pokernight.engine.pots import Pot, build_pots, divide
from pokernight.ranking.score import Score, values_of, verdict
from pokernight.rules.game import BOTH, Share
from pokernight.rules.setup import Setup
from pokernight.text.awards import PotPart, Uncontested, reasons_text
from pokernight.text.hands import hand_names
from pokernight.text.language import ENGLISH, speaking

# Each hand that was shown, with its score for each share.
Shown: TypeAlias = dict[int, list[Score]]

_ONLY_ONE_SHOWN = Uncontested("only one shown")


class Contest(Struct, frozen=True):
    """A share that somebody wins. `unopposed` is the reason if only one plays for it."""

    share: str
    scores: dict[int, Score]
    unopposed: Uncontested
    asides: tuple[Uncontested, ...] = ()


# Why the last player left wins, by how the one before went out.
_ALL_FOLDED = Contest("", {}, Uncontested("all folded"))
_LAST_LEFT: dict[str | None, Contest] = {
    "out": Contest("", {}, Uncontested("only one in")),
    "beaten": Contest("", {}, Uncontested("all beaten")),
}
_NONE_SHOWN = Contest("", {}, Uncontested("none shown"))


def _contests(shares: tuple[Share, ...], rivals: Shown, declared: dict[int, str]) -> list[Contest]:
    """A share that nobody can claim is left out, and so goes with the other."""
    if len(shares) == 1:
        scores = {seat: scores[0] for seat, scores in rivals.items()}
        return [Contest(shares[0].name, scores, _ONLY_ONE_SHOWN)]
    if not declared:
        return _as_the_cards_speak(shares, rivals)
    said = {seat: declared[seat] for seat in rivals}
    everyone = _entrants(shares, rivals, said)
    failed = {
        seat
        for seat in rivals
        for scores in everyone
        if said[seat] == BOTH and (seat not in scores or scores[seat] < max(scores.values()))
    }
    rest = _entrants(shares, {s: rivals[s] for s in rivals if s not in failed}, said)
    if not any(rest):
        return _as_the_cards_speak(shares, rivals, "cards speak")
    if failed:
        return _named(shares, rest, "only one left", "none left", "both ways failed")
    return _named(shares, rest, "only one declared", "none declared")


def _as_the_cards_speak(shares: tuple[Share, ...], rivals: Shown, *asides: str) -> list[Contest]:
    entrants = _entrants(shares, rivals, dict.fromkeys(rivals, BOTH))
    return _named(shares, entrants, "only one qualifies", "none qualifies", *asides)


def _entrants(
    shares: tuple[Share, ...], rivals: Shown, said: dict[int, str]
) -> list[dict[int, Score]]:
    """For each share, the hands that play for it and qualify."""
    return [
        {
            s: rivals[s][at]
            for s in rivals
            if said[s] in (share.name, BOTH) and rivals[s][at].qualifies
        }
        for at, share in enumerate(shares)
    ]


def _named(
    shares: tuple[Share, ...], entrants: list[dict[int, Score]], alone: str, empty: str, *more: str
) -> list[Contest]:
    """`alone` is the kind of reason for a share with one hand in it, and `empty` with none."""
    named = [(share.name, scores) for share, scores in zip(shares, entrants, strict=True)]
    unclaimed = (Uncontested(empty, name) for name, scores in named if not scores)
    asides = (*unclaimed, *map(Uncontested, more))
    return [
        Contest(name, scores, Uncontested(alone, name), asides) for name, scores in named if scores
    ]


def settle(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> None:
    """Hold the showdown if there is one, and pay this run's part of every pot, board by board."""
    pots = _pots(betting)
    hands = _show(setup, betting, dealer, mucked) if len(betting.live) > 1 else {}
    boards = len(dealer.boards) if hands else 1  # with no hand shown, no board decides anything
    for board in range(boards):
        shown = hands if boards == 1 else _on_board(hands, board, len(setup.scorers))
        for seat, scores in shown.items() if board else ():
            betting.log.append(_LoggedShowing(seat, dealer.up[seat], scores, board))
        where = dealer.run, dealer.runs, board, boards
        for number in reversed(range(len(pots))):  # side pots first, as a dealer pays them
            chips, seats = pots[number]
            if dealer.runs > 1 or boards > 1:
                chips = divide(divide(chips, dealer.runs)[dealer.run], boards)[board]
            # In the order of `seats`, which the odd chips go by.
            rivals = {seat: shown[seat] for seat in seats if seat in shown}
            if len(seats) == 1 or not rivals:
                contest = _LAST_LEFT.get(betting.last_out, _ALL_FOLDED)
                contest = contest if len(seats) == 1 else _NONE_SHOWN
                part = PotPart(number, len(pots), "", False, *where)
                _pay(betting, part, chips, _without_showing(seats, mucked), contest)
                continue
            contests = _contests(setup.game.showdown, rivals, dealer.declared)
            amounts = divide(chips, len(contests))
            for at, contest in enumerate(contests):
                part = PotPart(number, len(pots), contest.share, len(contests) > 1, *where)
                _pay(betting, part, amounts[at], _best_of(contest.scores), contest)


def _pots(betting: Betting) -> list[Pot]:
    """Nobody wins more than they matched, so a side pot stays with the last player to leave it."""
    if (gone := betting.left_alone) is None:
        return build_pots(betting.paid, betting.dead, betting.live)
    *contested, own = build_pots(betting.paid, betting.dead, [*betting.live, gone])
    return [*(pot._replace(seats=pot.seats[:-1]) for pot in contested), own]


def _show(setup: Setup, betting: Betting, dealer: Dealer, mucked: tuple[int, ...]) -> Shown:
    """Each player in turn shows or mucks. A hand's scores for a second board follow the first's."""
    all_in = len(betting.able) < len(betting.live)
    everyone = setup.game.show == "all" or all_in or dealer.declared or dealer.shows_all
    everyone = everyone or setup.game.has_unseen_cards  # whose owners can't know they are beaten
    shown: Shown = {}
    shares, boards_known = len(setup.scorers), all_known(sum(dealer.boards, ()))
    # With nobody all in there is one pot, so any hand already shown is a rival. The tie rule is
    # left out, so that a hand that loses only on that is shown, and the result can say why.
    to_equal = [1] * shares * len(dealer.boards)  # 0 is no hand at all
    for seat in betting.live_from(betting.leader):
        if dealer.unseen[seat] and seat not in mucked:
            dealer.pick_up(seat)
        dealer.recall(seat)
        cards, down = dealer.held[seat], dealer.down(seat)
        if seat not in mucked and boards_known and all_known(cards):
            scores: list[Score] = []
            beaten = True
            for board in dealer.boards:
                for scorer in setup.scorers:
                    score, at = scorer.score(cards, down, board, dealer.wild), len(scores)
                    if score.key[0] >= to_equal[at]:
                        to_equal[at], beaten = score.key[0], False
                    scores.append(score)
            if everyone or not beaten:
                shown[seat] = scores
                betting.log.append(_LoggedShowing(seat, dealer.reveal(seat), scores[:shares], 0))
                continue
        betting.log.append(Mucked(seat))
    return shown


def _on_board(hands: Shown, board: int, shares: int) -> Shown:
    return {seat: scores[board * shares :][:shares] for seat, scores in hands.items()}


def _best_of(scores: dict[int, Score]) -> tuple[int, ...]:
    best: tuple[int, ...] = ()
    for seat, score in scores.items():
        if not best or score.key > scores[best[0]].key:
            best = (seat,)
        elif score.key == scores[best[0]].key:
            best += (seat,)
    return best


def _without_showing(seats: tuple[int, ...], mucked: tuple[int, ...]) -> tuple[int, ...]:
    """A pot that nobody shows for goes to those who never mucked, or else to the last who did."""
    stayed = tuple(seat for seat in seats if seat not in mucked)
    return stayed or (max(seats, key=mucked.index),)


def _pay(
    betting: Betting, part: PotPart, amount: int, winners: tuple[int, ...], contest: Contest
) -> None:
    payouts = divide(amount, len(winners))
    for at, seat in enumerate(winners):
        betting.stacks[seat] += payouts[at]
    betting.pot -= amount
    betting.log.append(LoggedAward(part, amount, winners, payouts, contest))


class _LoggedShowing(Struct):
    """Naming a hand costs more than scoring it, so it waits until someone asks."""

    seat: int
    cards: Cards
    scores: list[Score]
    board: int

    def seen_by(self, seat: int | None) -> Event:
        wild = tuple(card for card in self.cards if self.scores[0].is_wild(card))
        values = values_of(self.scores)
        with speaking(ENGLISH):
            names = hand_names(values)
        return Showed(self.seat, self.cards, names, self.scores[0].cards, wild, values, self.board)


class LoggedAward(Struct):
    part: PotPart
    amount: int
    winners: tuple[int, ...]
    payouts: tuple[int, ...]
    contest: Contest  # which has shown hands only, so that no reason gives a mucked one away

    def seen_by(self, seat: int | None) -> Event:
        scores, unopposed, asides = self.contest.scores, self.contest.unopposed, self.contest.asides
        reasons = (*(verdict(scores.values()) if len(scores) > 1 else [unopposed]), *asides)
        value = scores[self.winners[0]].value if scores else None
        best = tuple(scores[seat].cards for seat in self.winners) if scores else ()
        with speaking(ENGLISH):
            pot, hand, reason = str(self.part), str(value or ""), reasons_text(reasons)
        paid = self.amount, self.winners, self.payouts
        return Awarded(pot, *paid, hand, reason, best, self.part, value, reasons)
