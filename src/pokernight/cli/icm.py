"""`pokernight icm`."""

import re
import sys
from typing import Annotated

import typer

from pokernight.cli.options import Json
from pokernight.cli.screen import Screen, columns, print_json
from pokernight.errors import PokerError, quoted
from pokernight.odds import prizes as tournament
from pokernight.words import read_number


def icm(
    stacks: Annotated[list[str], typer.Argument(metavar="STACK...", help="Each player's chips.")],
    prizes: Annotated[
        str, typer.Option(metavar="LIST", help='From first place down: 50,30,20 or "1,500 900".')
    ],
    as_json: Json = False,
) -> None:
    """Say what each stack is worth in prize money."""
    chips = [_stack(stack) for stack in stacks]
    money = [_amount(prize) for prize in _listed(prizes)]
    if money != sorted(money, reverse=True):
        raise PokerError(
            f"in {quoted(prizes)} a lower place is paid more: begin with first place, "
            "and put spaces between prizes that have commas of their own"
        )
    if len(money) == 1 and prizes in sys.argv and _stands_among(stacks, sys.argv.index(prizes)):
        raise PokerError("the prizes are one argument: write them as in --prizes 50,30,20")
    worth = tournament.icm(chips, money)
    if as_json:
        print_json({"stacks": chips, "prizes": money, "equity": worth})
        return
    rows = [
        [f"{stack:,}", f"{stack / sum(chips):.1%}", f"{value:,.2f}"]
        for stack, value in zip(chips, worth, strict=True)
    ]
    screen = Screen()
    heading, *lines = columns([["Stack", "Of chips", "Worth"], *rows], right=(0, 1, 2))
    screen.say(heading, "bold")
    for line in lines:
        screen.say(line)
    paid = " / ".join(f"{prize:,}" for prize in money[: len(chips)])
    screen.say(f"Prizes of {paid}, by the independent chip model.", "dim")


def _listed(text: str) -> list[str]:
    """A comma separates prizes, unless spaces do: then it may stand in a number."""
    parts = [part.rstrip(",") for part in text.split()] if " " in text.strip() else text.split(",")
    if any(re.fullmatch(r"0\d+", part) for part in parts):
        raise PokerError(
            f"in {quoted(text)}, put spaces between prizes that have commas of their own"
        )
    return parts


def _stands_among(stacks: list[str], at: int) -> bool:
    """Whether an argument has stacks on both sides, of which the later were meant as prizes."""
    return all(set(side) & set(stacks) for side in (sys.argv[:at], sys.argv[at + 1 :]))


def _stack(text: str) -> int:
    chips = read_number(text)
    if chips is None:
        raise PokerError(f"a stack is whole chips, such as 5000 or 5,000, not {quoted(text)}")
    return chips


def _amount(text: str) -> float:
    number, point, cents = text.partition(".")
    whole = read_number(number)
    if whole is None or (point and not re.fullmatch(r"[0-9]{1,2}", cents)):
        raise PokerError(f"a prize is a number such as 1500 or 12.50, not {quoted(text)}")
    return float(f"{whole}.{cents}") if point else whole
