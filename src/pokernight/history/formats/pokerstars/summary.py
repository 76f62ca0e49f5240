"""A hand's summary, which gives the rake and mucked cards, and must agree with the rest."""

import re
from collections.abc import Iterator

from pokernight.cards import cards_text, parse_cards
from pokernight.errors import PokerError
from pokernight.history.formats.pokerstars.lines import CARDS
from pokernight.history.formats.sites.parsed_hand import (
    AMOUNT,
    ParsedAction,
    ParsedHand,
    at_line,
    hundredths,
)

_BEGINS = re.compile(r"Total pot|Seat \d|Hand was run|(?:[A-Z]+ )?Board")
_POT = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf" ?[A-Za-z ]{{1,20}} ({AMOUNT}) ?")
_BOARD = re.compile(rf"(?:FIRST )?Board {CARDS}")
_SEAT = re.compile(r"Seat (\d\d?): ")
_WON = re.compile(rf"\b(?:won|collected) \(({AMOUNT})\)")
_HELD = re.compile(rf"\b(showed|mucked) {CARDS}")
_NOT_AWARDED = "pot not awarded"


def read(account: ParsedHand, lines: list[tuple[int, str]]) -> None:
    chairs = account.labels["chairs"]
    collected = [0] * len(chairs)
    for entry in account.entries:
        collected[entry.seat] += (entry.amount or 0) * (entry.verb == "collect")
    boards = [entry.cards for entry in account.entries if entry.verb == "board" and not entry.run]
    board = boards[-1] if boards else ()
    for number, line in _unwrapped(lines):
        try:
            if found := _SEAT.match(line):
                if int(found[1]) in chairs:
                    seat = chairs.index(int(found[1]))
                    about = line[found.end() :].removeprefix(account.names[seat])
                    _seat(
                        account, ParsedAction(number, line, "collect", seat), about, collected[seat]
                    )
            elif found := _POT.match(line):
                account.pot = ParsedAction(number, line, "collect", amount=hundredths(found[1]))
                account.rake = sum(map(_fee, line.split("|")[1:]))
            elif (found := _BOARD.match(line)) and parse_cards(found[1]) != board:
                raise PokerError(f"the board that was dealt is {cards_text(board) or 'empty'}")
        except PokerError as error:
            raise at_line(number, line, error) from None


def _unwrapped(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """An email breaks long lines. What follows a blank line is its signature."""
    parts: list[str] = []
    start = 0
    for number, line in lines:
        if _BEGINS.match(line):
            if parts:
                yield start, " ".join(parts)
            start, parts = number, [line]
        elif parts and number == start + len(parts):
            parts.append(line)
    if parts:
        yield start, " ".join(parts)


def _fee(text: str) -> int:
    """The rake, and whatever else the house takes, such as GGPoker's jackpot."""
    if not (found := _FEE.match(text)):
        raise PokerError("the rake is cut off, or can't be read")
    return hundredths(found[1])


def _seat(account: ParsedHand, entry: ParsedAction, about: str, collected: int) -> None:
    number, line, seat = entry.line, entry.text, entry.seat
    if held := _HELD.search(about):
        cards = parse_cards(held[2])
        told = ParsedAction(
            number, line, "show" if held[1] == "showed" else "muck", seat, cards=cards
        )
        # A hand that "showed and lost" was seen before the pot was paid.
        paid = (at for at, entry in enumerate(account.entries) if entry.verb == "collect")
        at = next(paid, None) if " and lost" in about else None
        account.entries.insert(len(account.entries) if at is None else at, told)
    won = sum(map(hundredths, _WON.findall(about)))
    if _NOT_AWARDED in about:  # a player who cashed out has sold their pot to the house
        entry.amount = won - collected
        account.entries += [entry, ParsedAction(number, line, "outside", seat, collected - won)]
    elif won and won != collected:
        raise PokerError(f"{account.names[seat]} collected {account.money(collected)} above")
