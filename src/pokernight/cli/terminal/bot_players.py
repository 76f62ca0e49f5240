"""Seating and introducing the bots at a terminal's table."""

from functools import partial

from pokernight.bots.characters import CHARACTERS
from pokernight.bots.driver import BotDriver, TableBot, by_seat_name, own_bot
from pokernight.bots.house_bot import house_bots
from pokernight.cli.output import Screen
from pokernight.errors import PokerError
from pokernight.text.language import counted


class TerminalBots(BotDriver):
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
        self.talks = talk
        super().__init__(self.bots.__getitem__, level, seed)

    def introduce(self) -> None:
        characters = [CHARACTERS[name] for name in self.bots if name in CHARACTERS]
        if characters:
            self._screen.say(f"The house's bots play at the {self.level} level.")
        for character in characters:
            self._screen.say(f"{character.face} {character.name}. {character.style}", indent=2)

    def _report(self, name: str, fault: str) -> None:
        self._screen.say(f"{name} {fault}", "red", indent=2)
