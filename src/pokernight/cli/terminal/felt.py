"""Drawing the table, and the running log, from a view."""

import time
from itertools import groupby

from rich.console import Group
from rich.panel import Panel

from pokernight.cards import Cards, by_rank, pretty, without
from pokernight.cli.screen import Screen, columns
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.rules.english import wilds_in_words
from pokernight.rules.steps import Bet
from pokernight.table.commentary import Commentator, money
from pokernight.words import capital, counted

_PAUSE = 0.55  # seconds
_HURRIED = 0.15  # once the person has folded
_WORTH_A_PAUSE = (
    events.Folded,
    events.Checked,
    events.Called,
    events.Raised,
    events.Turned,
    events.Showed,
    events.Awarded,
)
_STYLES: dict[type[events.Event], str] = {
    events.Posted: "dim",
    events.Folded: "dim",
    events.Returned: "dim",
    events.Mucked: "dim",
    events.Turned: "bold",
    events.Awarded: "bold",
}


class Felt:
    """One hand on the screen."""

    def __init__(self, screen: Screen, voice: Commentator, pauses: bool) -> None:
        self.screen = screen
        self.voice = voice
        self._pause = _PAUSE if pauses else 0.0
        self._told = 0
        self._board: Cards = ()

    def catch_up(self, view: View) -> None:
        """Tell what has happened since the last time."""
        fresh, self._told = view.events[self._told :], len(view.events)
        for together, group in groupby(fresh, _shares_a_line):
            if together:
                self._tell_together(list(group))
                continue
            for event in group:
                self._tell(view, event)

    def draw(self, view: View) -> None:
        """The seats, the pot and the person's hand."""
        rows = [self._row(view, at) for at in range(len(view.seats))]
        styles = ["dim" if seat.folded else "" for seat in view.seats]
        lines = [*map(self.screen.text, columns(rows, right=(2,)), styles), self.screen.text("")]
        if view.board:
            lines.append(self.screen.text(f"Board: {pretty(view.board)}"))
        if score := view.score:
            five = f" ({pretty(score.cards)})" if len(view.cards + view.board) > 5 else ""
            lines.append(self.screen.text(f"You have {score}{five}."))
        wilds = wilds_in_words(view.game)
        title = f"Pot {money(view.pot)}{f' · {wilds} wild' if wilds else ''}"
        heading = self.screen.text(title, "bold not dim")
        panel = Panel(Group(*lines), title=heading, title_align="left", expand=False)
        panel.border_style = "dim"
        self.screen.console.print(panel)

    def _row(self, view: View, at: int) -> list[str]:
        seat = view.seats[at]
        if seat.folded:
            cards = ""
        elif at == view.seat:
            down = pretty(by_rank(without(view.cards, seat.up)))
            cards = f"[{down}] {pretty(seat.up)}" if seat.up else down
        else:
            backs = ["▒▒" if self.screen.unicode else "##"] * seat.hidden
            cards = " ".join([*backs, pretty(seat.up)]).strip()
        state = "folded" if seat.folded else "all in" if seat.all_in else ""
        if seat.bet and not seat.folded:
            state = f"{state or 'bet'} {money(seat.bet)}"
        button = "D" if at == view.button else ""
        return [button, self.voice.name(at), money(seat.stack), cards, state]

    def _tell(self, view: View, event: events.Event) -> None:
        line = self.voice.event(event)
        if isinstance(event, events.Opened) and _cards_choose_the_opener(view):
            line = f"{self.voice.does(event.seat, 'open')}."
        elif isinstance(event, events.Turned):
            self._board += event.cards
            line += f"  (board: {pretty(self._board)})" * (self._board != event.cards)
        own = getattr(event, "seat", -1) == view.seat
        if own and isinstance(event, events.Folded):
            self._pause = min(self._pause, _HURRIED)
        if isinstance(event, _WORTH_A_PAUSE) and self._pause and not own:
            time.sleep(self._pause)
        if line:
            self.screen.say(line, _STYLES.get(type(event), ""), indent=2)

    def _tell_together(self, group: list[events.Event]) -> None:
        """A round of antes, passes or up cards, which would otherwise fill the screen."""
        match group[0]:
            case events.Posted(amount=amount):
                line = f"Everyone antes {money(amount)}."
                if len(group) < len(self.voice.names):
                    line = " ".join(map(self.voice.event, group))
                self.screen.say(line, "dim", indent=2)
            case events.Passed(count=count) if self.voice.you is None:
                self.screen.say(f"Everyone passes {counted(count, 'card')}.", indent=2)
            case events.Passed():
                for line in filter(None, map(self.voice.event, group)):
                    self.screen.say(line, indent=2)
            case first:
                time.sleep(self._pause)
                cards = (
                    f"{self.voice.name(event.seat)} {pretty(event.cards)}"
                    for event in group
                    if isinstance(event, (events.Dealt, events.Exposed))
                )
                what = "turned up" if isinstance(first, events.Exposed) else "dealt face up"
                self.screen.say(f"{capital(what)}: {', '.join(cards)}", "bold", indent=2)


def _shares_a_line(event: events.Event) -> type | None:
    match event:
        case (
            events.Posted(kind="ante", all_in=False)
            | events.Dealt(face_up=True)
            | events.Exposed()
            | events.Passed()
        ):
            return type(event)
    return None


def _cards_choose_the_opener(view: View) -> bool:
    return any(isinstance(step, Bet) and step.opener == "best-showing" for step in view.game.steps)
