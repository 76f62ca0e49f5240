"""Terminal output. Everything is printed as plain text, so a name is never read as markup."""

import json
import re
from decimal import Decimal

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pokernight.cards import SUIT_SYMBOLS

# Four colours, none of them black or white, so that cards stand out on any background.
_SUIT_STYLES = {"♥": "bold red", "♦": "bold blue", "♣": "bold green", "♠": "bold"}
_CARD = re.compile(r"(?:10|[2-9JQKA])([♥♦♣♠])|\bJk\b")
_ASCII = str.maketrans({**{symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}, "·": "-"})


class Screen:
    def __init__(self) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.unicode = self.console.encoding.startswith("utf")

    def text(self, words: str, style: str = "") -> Text:
        """Text with its cards coloured, in letters where the terminal has no suit symbols."""
        text = Text(words if self.unicode else words.translate(_ASCII), style)
        for card in _CARD.finditer(words):
            text.stylize(f"not dim {_SUIT_STYLES.get(card[1], 'bold magenta')}", *card.span())
        return text

    def say(self, words: str = "", style: str = "", indent: int = 0) -> None:
        text = self.text(words, style)
        if self.console.is_terminal:
            self.show(text, indent)
        else:  # a file or a pipe gets one whole line for each thing said
            self.console.print(" " * indent + text.plain, soft_wrap=True)

    def show(self, what: RenderableType, indent: int = 0) -> None:
        self.console.print(Padding(what, (0, 0, 0, indent), expand=False) if indent else what)

    def heading(self, words: str) -> None:
        self.say()
        self.console.rule(self.text(words, "bold"), align="left", style="dim")

    def columns(self, rows: list[list[str]], *, right: tuple[int, ...] = ()) -> Table:
        """Rows lined up in columns, those in `right` to the right."""
        grid = Table.grid(padding=(0, 2))
        for column in range(len(rows[0])):
            grid.add_column(justify="right" if column in right else "left", overflow="fold")
        for row in rows:
            grid.add_row(*map(self.text, row))
        return grid


def print_json(value: object) -> None:
    print(json.dumps(value, default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value) if value % 1 else int(value)
    return str(value)
