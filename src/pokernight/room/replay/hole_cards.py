"""One player's cards and the board, followed through a record's events without the engine."""

from collections import Counter

from pokernight.cards import UNKNOWN, Cards, mask_of
from pokernight.engine import events as ev
from pokernight.history import Record
from pokernight.ranking.score import Score, in_words
from pokernight.rules.setup import setup_for


class Held:
    """`runs` are the boards before this one, where an all-in is run more than once."""

    def __init__(self, record: Record, seat: int | None) -> None:
        self.cards: Cards = ()
        self.board: Cards = ()
        self.runs: list[Cards] = []
        self.wild = record.game.wild_ranks
        self._seat = seat
        self._down: Cards = ()
        self._scorers = setup_for(record.game, len(record.names)).scorers
        self._tabled = False
        self._sure = True

    @staticmethod
    def at_the_end(record: Record, seat: int | None) -> "Held":
        held = Held(record, seat)
        for event in record.events:
            held.follow(event)
        return held

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Turned(_, cards):
                self.board += cards
            case ev.RunAgain(kept):
                self.runs.append(self.board)
                self.board = self.board[:kept]
            case ev.WildsChanged(ranks):
                self.wild = ranks
            case ev.Dealt(self._seat, count, cards, face_up):
                self._take(cards or (UNKNOWN,) * count, face_up)
                # An all-in hand gets every card face up, even one that the rules count as down.
                self._sure &= not self._tabled
            case ev.Passed(_, self._seat, count, cards):
                self._take(cards or (UNKNOWN,) * count, False)
            case ev.Passed(self._seat, _, count, cards) | ev.Discarded(self._seat, count, cards):
                self.cards, self._down = _less(self.cards, cards), _less(self._down, cards)
                self._sure &= len(cards) == count
            case ev.Exposed(self._seat, cards):
                self._down = _less(self._down, cards)
            case ev.Tabled(self._seat):
                self._tabled = True

    @property
    def scores(self) -> tuple[Score, ...]:
        """The hand as it stands for each share of the pot, if that can be told."""
        if not (self._sure and self.cards) or UNKNOWN in self.cards + self.board:
            return ()
        return tuple(s.score(self.cards, self._down, self.board, self.wild) for s in self._scorers)

    @property
    def in_words(self) -> str:
        return in_words(self.scores)

    @property
    def own_wild(self) -> tuple[int, ...]:
        return self._scorers[0].wild_for(mask_of(self.cards), mask_of(self._down), self.wild)

    def _take(self, cards: Cards, face_up: bool) -> None:
        self.cards += cards
        self._down += () if face_up else cards


def _less(cards: Cards, taken: Cards) -> Cards:
    """Unlike `cards.without`, it bears with a record that tells a card only as it is thrown."""
    return tuple((Counter(cards) - Counter(taken)).elements())
