"""The bots at a terminal's table: their moves, their tells and their talk."""

from functools import partial
from typing import NamedTuple

from pokernight.bots import HouseBot
from pokernight.bots.characters import CHARACTERS, Tells
from pokernight.bots.custom import TableBot, by_seat_name, own_bot
from pokernight.bots.house_bot import house_bots
from pokernight.bots.talk import Talk
from pokernight.cli.output import Screen
from pokernight.engine.hand import Hand
from pokernight.errors import PokerError
from pokernight.words import counted


class Aside(NamedTuple):
    """A line that is no part of the hand, to be shown once `after` events have been told."""

    after: int
    text: str
    style: str


class Company:
    """`bots` is by name, in seating order: people's `own` first, and then the house's."""

    def __init__(
        self, seats: int, own: list[str], *, level: str, seed: int | None, talk: bool
    ) -> None:
        if len(own) > seats:
            raise PokerError(
                f"the table has {counted(seats, 'seat')} for bots, not {len(own)}: "
                "name fewer with --bot, or add seats with --players"
            )
        self.level = level
        self._screen = Screen()
        waits = seed is not None  # a seed must play the same, however long that takes
        self.bots: dict[str, TableBot] = {
            name: own_bot(
                bot, partial(self._report, name), None if seed is None else seed + at, waits=waits
            )
            for at, (name, bot) in enumerate(by_seat_name(own).items())
        }
        self.bots |= house_bots(seats - len(own), seed, level=level, waits=waits)
        self._tells = Tells(level, seed)
        self._talk = Talk(seed) if talk else None
        self._asides: list[Aside] = []
        self._heard = 0

    def introduce(self) -> None:
        characters = [CHARACTERS[name] for name in self.bots if name in CHARACTERS]
        if characters:
            self._screen.say(f"The house's bots play at the {self.level} level.")
        for character in characters:
            self._screen.say(f"{character.face} {character.name}. {character.style}", indent=2)

    def dealt(self, hand: Hand, first: bool) -> None:
        self._heard = 0
        if first:
            self._listen(hand, greeting=True)

    def act(self, hand: Hand, seat: int) -> None:
        view = hand.view(seat)
        name = view.names[seat]
        bot = self.bots[name]
        action = bot(view)
        hand.act(seat, action)
        if isinstance(bot, HouseBot) and (
            habit := self._tells.shown(name, bot.confidence, view, action)
        ):
            self._asides.append(Aside(len(view.events) + 1, f"({habit.direction})", "italic"))

    def asides(self, hand: Hand) -> list[Aside]:
        """The tells and the talk since the last time."""
        self._listen(hand)
        asides, self._asides = self._asides, []
        return sorted(asides, key=lambda aside: aside.after)

    def hand_over(self, hand: Hand) -> None:
        for seat, name in enumerate(hand.view().names):
            if name in self.bots:
                self.bots[name].hand_over(hand.view(seat))

    def _listen(self, hand: Hand, greeting: bool = False) -> None:
        if not self._talk:
            return
        view = hand.view()
        people = [seat for seat, name in enumerate(view.names) if name not in self.bots]
        if greeting:
            remarks = self._talk.greeting(view, people)
        else:
            remarks = self._talk.about(view, self._heard, people)
            self._heard = len(view.events)
        for after, seat, text in remarks:
            speaker = CHARACTERS[view.names[seat]]
            self._asides.append(Aside(after, f'{speaker.face} {speaker.name}: "{text}"', "magenta"))

    def _report(self, name: str, fault: str) -> None:
        self._screen.say(f"{name} {fault}", "red", indent=2)
