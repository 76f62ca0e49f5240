"""Playing a lesson through the engine to one of its steps, and checking the answer there.

Only the right answer leads on, so a step's number is all that there is to remember.
"""

from dataclasses import dataclass

from pokernight.cards import Cards, parse_cards
from pokernight.engine.actions import Action, Call, Check, Choose, Raise, kind_of, parse_action
from pokernight.engine.events import Awarded, Event
from pokernight.engine.hand import Hand
from pokernight.engine.view import View
from pokernight.errors import PokerError, quoted
from pokernight.learning.lesson import Lesson, LessonHand, LessonStep
from pokernight.text.language import card_count, money

_CALL_ROUND = "all call"


@dataclass(frozen=True)
class LessonPosition:
    """`at` counts the deal's own beats. `heard` is how many events came before this one's."""

    deal: LessonHand
    at: int
    hand: Hand
    heard: int

    @property
    def beat(self) -> LessonStep:
        return self.deal.beats[self.at]

    @property
    def view(self) -> View:
        return self.hand.view(self.deal.you)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the learner has seen. The pots are not awarded until the beat that pays them."""
        waiting = any(beat.pay for beat in self.deal.beats[self.at + 1 :])
        return tuple(e for e in self.view.events if not (waiting and isinstance(e, Awarded)))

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
                raise PokerError(f"pick {card_count(len(wanted))}")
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
        return self.beat.wrong[kind_of(made)]

    def _to_cards(self, picked: Cards, wanted: Cards) -> str:
        """A reply that names a card which was picked, or else the general one."""
        if sorted(picked) == sorted(wanted):
            return ""
        named = {*map(str, picked)}
        replies = self.beat.wrong
        return replies[next((key for key in replies if named & {*key.split()}), "choose")]


def moment(lesson: Lesson, number: int) -> LessonPosition:
    """The lesson's beats are numbered from 0, on through all its deals."""
    places = [(deal, at) for deal in lesson.deals for at in range(len(deal.beats))]
    if not 0 <= number < len(places):
        raise PokerError(f"this lesson's steps are numbered 0 to {len(places) - 1}")
    deal, last = places[number]
    hand, heard = deal.dealt(), 0
    for at, beat in enumerate(deal.beats[:last]):
        _play(deal, hand, beat.play)
        heard = len(LessonPosition(deal, at, hand, 0).events)
        if beat.move:
            hand.act(deal.you, beat.move)
    _play(deal, hand, deal.beats[last].play)
    return LessonPosition(deal, last, hand, heard)


def _play(deal: LessonHand, hand: Hand, moves: tuple[str, ...]) -> None:
    for move in moves:
        if move == _CALL_ROUND:
            step = hand.view().step_number
            while not hand.over and hand.view().step_number == step:
                hand.act(hand.to_act[0], Call())
        else:
            name, _, action = move.partition(" ")
            hand.act(deal.players.index(name), action)
