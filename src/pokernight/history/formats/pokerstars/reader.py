"""Cutting a file into hands, and each hand into its heading, seats, play and summary."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from pokernight.cards import cards_text, parse_cards
from pokernight.errors import PokerError, quoted
from pokernight.history.formats.base import MOST_CHARACTERS, FoundHand, too_long
from pokernight.history.formats.pokerstars.heading import START, heading, table
from pokernight.history.formats.pokerstars.lines import CARDS, Lines
from pokernight.history.formats.sites.parsed_hand import (
    AMOUNT,
    ParsedAction,
    ParsedHand,
    at_line,
    hundredths,
)
from pokernight.history.formats.sites.to_script import script_of
from pokernight.history.script import Script
from pokernight.rules.game import MOST_PLAYERS

Numbered: TypeAlias = list[tuple[int, str]]

_SUMMARY = "*** SUMMARY ***"
_SEAT = re.compile(
    rf"Seat (\d\d?): (.+) \(({AMOUNT}) in chips(?:, [^()]{{1,60}})?\)( is sitting.*| out of.*)?"
)
_TORN = re.compile(r"Poker(?:Stars)? [A-Za-z ]{1,30}#\w*")
_ODD_SPACES = re.compile("[\xa0\u2007\u2009\u202f\t]")
_OPEN_PAIR = "Pair on board - a double bet is allowed"

# The summary's lines.
_BEGINS = re.compile(r"Total pot|Seat \d|Hand was run|(?:[A-Z]+ )?Board")
_POT = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf" ?[A-Za-z ]{{1,20}} ({AMOUNT}) ?")
_BOARD = re.compile(rf"(?:FIRST )?Board {CARDS}")
_RESULT = re.compile(r"Seat (\d\d?): ")
_WON = re.compile(rf"\b(?:won|collected) \(({AMOUNT})\)")
_HELD = re.compile(rf"\b(showed|mucked) {CARDS}")
_NOT_AWARDED = "pot not awarded"


class _SeatLine(NamedTuple):
    chair: int
    name: str
    stack: int
    away: bool


def recognises(line: str) -> bool:
    return bool(START.match(_tidied(line).lstrip('"')))


def hands(lines: Iterator[str]) -> Iterator[FoundHand]:
    for name, hand, size in _pieces(lines):
        try:
            told = too_long() if size > MOST_CHARACTERS else _script(hand)
        except PokerError as error:
            told = error
        yield FoundHand(name, hand[0][0], told, site_key=name)


def _tidied(line: str) -> str:
    return (line if line.isprintable() else _ODD_SPACES.sub(" ", line)).strip()


def _pieces(lines: Iterator[str]) -> Iterator[tuple[str | None, Numbered, int]]:
    """Each hand's number, lines and length. Whatever precedes the first hand is a greeting."""
    name: str | None = None
    hand: Numbered = []
    size, between = 0, True
    for number, line in enumerate(map(_tidied, lines), 1):
        # Files joined end to end leave a header after the last line of the one before.
        start = "Poker" in line and (START.match if " said, " in line else START.search)(line)
        if start:
            if hand:
                yield name, [*hand, (number, line[: start.start()])], size
            name, hand, size, between = start[2], [(number, line[start.start() :])], 0, False
        elif between and (_seat_in(line) or _TORN.fullmatch(line)):
            # So that a hand without its header, or with nothing else, isn't lost unseen.
            if hand:
                yield name, hand, size
            name, hand, size, between = None, [(number, line)], 0, False
        elif line and hand and not (between and size + len(line) >= MOST_CHARACTERS):
            size += len(line) + 1
            between |= line == _SUMMARY
            if size <= MOST_CHARACTERS:
                hand.append((number, line))
    if hand:
        yield name, hand, size


def _seat_in(line: str) -> re.Match[str] | None:
    return _SEAT.fullmatch(line) if " in chips" in line else None


def _script(hand: Numbered) -> Script:
    hand = [numbered for numbered in hand if numbered[1]]
    texts = [line for _, line in hand]
    if not START.match(texts[0]) and not _TORN.fullmatch(texts[0]):
        raise at_line(*hand[0], "the hand's first line is missing, or isn't in English")
    if _SUMMARY not in texts or _TORN.fullmatch(texts[0]):
        raise PokerError(f"the hand is cut off at line {hand[-1][0]}, before its summary")
    ends = texts.index(_SUMMARY)
    seats_at = next((at for at in range(ends) if texts[at].startswith("Seat ")), ends)
    seats_at += texts[seats_at].startswith("Seat #")
    table_at = next((at for at in range(seats_at) if texts[at].startswith("Table ")), seats_at)
    try:
        game, limit, stakes, cap, labels = heading(" ".join(texts[:table_at]))
    except PokerError as error:
        raise at_line(*hand[0], error) from None
    about_table, button = table(" ".join(texts[table_at:seats_at]))
    seats, play = _seats(hand[seats_at:ends])
    entries = _entries(play, [seat.name for seat in seats])
    seats = _dealt_in(seats, entries)
    chairs = tuple(seat.chair for seat in seats)
    if button is None and not game.opens_with_up_cards:
        raise at_line(*hand[seats_at - 1], "no seat is said to be the button")
    # A dead button is as good as on the player before it.
    nearest = max((chair for chair in chairs if chair <= (button or 0)), default=max(chairs))
    account = ParsedHand(
        game=game,
        limit=limit,
        stakes=stakes,
        stated=limit != "fixed-limit",
        cap=cap,
        names=[seat.name for seat in seats],
        stacks=[seat.stack for seat in seats],
        button=chairs.index(nearest),
        entries=entries,
        labels={**labels, **about_table, "chairs": chairs, "hero": _hero(entries)},
        open_pair=_OPEN_PAIR in texts,
    )
    _read_summary(account, hand[ends + 1 :])
    if account.pot is None:
        raise PokerError(f"the hand is cut off at line {hand[-1][0]}, before its total pot")
    if not labels.get("currency"):
        account.count_in_chips()
    return script_of(account)


def _seats(lines: Numbered) -> tuple[list[_SeatLine], Numbered]:
    """The seats, and all the other lines."""
    seats: list[_SeatLine] = []
    play: Numbered = []
    for number, line in lines:
        try:
            if found := _seat_in(line):
                seats.append(_seat(found, seats))
            elif re.match(r"Seat \d+: ", line) and not line.startswith(
                tuple(s.name for s in seats)
            ):
                raise PokerError("a seat reads like Seat 1: Ann ($20 in chips)")
            else:
                play.append((number, line))
        except PokerError as error:
            raise at_line(number, line, error) from None
    return seats, play


def _seat(found: re.Match[str], others: list[_SeatLine]) -> _SeatLine:
    seat = _SeatLine(int(found[1]), found[2], hundredths(found[3]), away=bool(found[4]))
    if len(others) == MOST_PLAYERS or not seat.chair:
        raise PokerError(f"a table has {MOST_PLAYERS} seats at most, counted from 1")
    if any(seat.chair == other.chair or seat.name == other.name for other in others):
        raise PokerError(f"seat {seat.chair} or {quoted(seat.name)} is listed twice")
    return seat


def _entries(play: Numbered, names: list[str]) -> list[ParsedAction]:
    lines, entries, skip = Lines(names), [], 0
    for at, (number, line) in enumerate(play):
        try:
            entries += [] if at < skip else lines.entries(number, line)
        except PokerError as error:
            # An email may have broken the line in two.
            whole = " ".join(text for _, text in play[at : at + 2])
            try:
                mended = lines.entries(number, whole)
            except PokerError:
                mended = []
            if not mended:
                raise at_line(number, line, error) from None
            entries, skip = entries + mended, at + 2
    return entries


def _dealt_in(seats: list[_SeatLine], entries: list[ParsedAction]) -> list[_SeatLine]:
    """Someone who sits out is dealt in at a tournament, and then posts or folds."""
    if any(seat.away or not seat.stack for seat in seats):
        heard = {entry.seat for entry in entries if entry.verb not in ("board", "street", "leave")}
        kept = [
            at for at, seat in enumerate(seats) if at in heard or (seat.stack and not seat.away)
        ]
        entries[:] = [entry for entry in entries if entry.seat in kept or entry.verb != "leave"]
        for entry in entries:
            entry.seat = kept.index(entry.seat) if entry.seat in kept else 0
        seats = [seats[at] for at in kept]
    if len(seats) < 2:
        raise PokerError("fewer than two players are dealt in")
    return seats


def _hero(entries: list[ParsedAction]) -> int | None:
    """The one player whose down cards are told. In stud, everyone's up card is."""
    first = {entry.seat: entry.cards for entry in reversed(entries) if entry.verb == "deal"}
    told = [seat for seat, cards in first.items() if len(cards) > 1]
    return told[0] if len(told) == 1 else None


def _read_summary(account: ParsedHand, lines: Numbered) -> None:
    """It gives the rake and mucked cards, and must agree with the rest of the hand."""
    chairs = account.labels["chairs"]
    collected = [0] * len(chairs)
    for entry in account.entries:
        collected[entry.seat] += (entry.amount or 0) * (entry.verb == "collect")
    boards = [entry.cards for entry in account.entries if entry.verb == "board" and not entry.run]
    board = boards[-1] if boards else ()
    for number, line in _unwrapped(lines):
        try:
            if found := _RESULT.match(line):
                if int(found[1]) in chairs:
                    seat = chairs.index(int(found[1]))
                    about = line[found.end() :].removeprefix(account.names[seat])
                    entry = ParsedAction(number, line, "collect", seat)
                    _read_result(account, entry, about, collected[seat])
            elif found := _POT.match(line):
                account.pot = ParsedAction(number, line, "collect", amount=hundredths(found[1]))
                account.rake = sum(map(_fee, line.split("|")[1:]))
            elif (found := _BOARD.match(line)) and parse_cards(found[1]) != board:
                raise PokerError(f"the board that was dealt is {cards_text(board) or 'empty'}")
        except PokerError as error:
            raise at_line(number, line, error) from None


def _unwrapped(lines: Numbered) -> Iterator[tuple[int, str]]:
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


def _read_result(account: ParsedHand, entry: ParsedAction, about: str, collected: int) -> None:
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
