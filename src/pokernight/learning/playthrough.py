"""A lesson at one of its beats, played to there through the engine.

Only the right answer leads on, so a beat's number is all that there is to remember.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from pokernight.cards import Cards, parse_cards
from pokernight.engine.actions import Action, Call, Check, Choose, Raise, parse_action
from pokernight.engine.events import Awarded
from pokernight.engine.hand import Hand
from pokernight.engine.view import View
from pokernight.errors import PokerError, quoted
from pokernight.learning.lesson import Beat, Deal, Lesson
from pokernight.words import counted, money

_CALL_ROUND = "all call"


@dataclass(frozen=True)
class Moment:
    """`at` counts the deal's own beats. `heard` is how many events came before this one's."""

    deal: Deal
    at: int
    hand: Hand
    heard: int

    @property
    def beat(self) -> Beat:
        return self.deal.beats[self.at]

    @property
    def view(self) -> View:
        """What the learner sees: while the pots wait, they are still in the middle."""
        view = self.hand.view(self.deal.you)
        waiting = any(beat.pay for beat in self.deal.beats[self.at + 1 :])
        return _before_the_awards(view) if waiting else view

    def objection(self, answer: str) -> str:
        """Why an answer won't do, or nothing if it will. Only nonsense is an error."""
        beat = self.beat
        if beat.choices:
            if answer not in beat.choices:
                raise PokerError(f"{quoted(answer)} is not one of the answers")
            return beat.wrong.get(answer, "")
        if not (beat.move or beat.pick):
            return ""
        action = parse_action(answer)
        if beat.pick:
            if not (isinstance(action, Choose) and {*action.cards} <= {*self.view.cards}):
                raise PokerError("pick from your own cards")
            wanted = parse_cards(beat.pick)
            if len({*action.cards}) != len(wanted):
                raise PokerError(f"pick {counted(len(wanted), 'card')}")
            return self._to_cards(action.cards, wanted)
        self.hand.copy().act(self.deal.you, action)
        return self._to_move(action, parse_action(beat.move))

    def _to_move(self, made: Action, wanted: Action) -> str:
        legal = self.view.legal
        if isinstance(made, Call) and legal and not legal.to_call:
            made = Check()
        if isinstance(made, Choose) and isinstance(wanted, Choose):
            return self._to_cards(made.cards, wanted.cards)
        if made == wanted:
            return ""
        if isinstance(made, Raise) and isinstance(wanted, Raise):
            # A beat has its own reply only if its page offers other sizes.
            return self.beat.wrong.get("size", f"The right move, but make it {money(wanted.to)}.")
        return self.beat.wrong[str(made).split()[0]]

    def _to_cards(self, picked: Cards, wanted: Cards) -> str:
        """A reply that names a card which was picked, or else the general one."""
        if sorted(picked) == sorted(wanted):
            return ""
        named = {*map(str, picked)}
        replies = self.beat.wrong
        return replies[next((key for key in replies if named & {*key.split()}), "choose")]


def moment(lesson: Lesson, number: int) -> Moment:
    """The lesson's beats are numbered from 0, on through all its deals."""
    places = [(deal, at) for deal in lesson.deals for at in range(len(deal.beats))]
    if not 0 <= number < len(places):
        raise PokerError(f"this lesson's steps are numbered 0 to {len(places) - 1}")
    deal, last = places[number]
    hand, heard = deal.dealt(), 0
    for at, beat in enumerate(deal.beats[:last]):
        _play(deal, hand, beat.play)
        heard = len(Moment(deal, at, hand, 0).view.events)
        if beat.move:
            hand.act(deal.you, beat.move)
    _play(deal, hand, deal.beats[last].play)
    return Moment(deal, last, hand, heard)


def _play(deal: Deal, hand: Hand, moves: tuple[str, ...]) -> None:
    for move in moves:
        if move == _CALL_ROUND:
            step = hand.view().step_number
            while not hand.over and hand.view().step_number == step:
                hand.act(hand.to_act[0], Call())
        else:
            name, _, action = move.partition(" ")
            hand.act(deal.players.index(name), action)


def _before_the_awards(view: View) -> View:
    awards = [event for event in view.events if isinstance(event, Awarded)]
    seats = list(view.seats)
    for award in awards:
        for seat, chips in zip(award.winners, award.payouts, strict=True):
            seats[seat] = replace(seats[seat], stack=seats[seat].stack - chips)
    return replace(
        view,
        seats=tuple(seats),
        pot=view.pot + sum(award.amount for award in awards),
        events=view.events[: len(view.events) - len(awards)],
    )
