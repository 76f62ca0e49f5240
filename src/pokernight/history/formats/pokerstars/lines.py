"""The lines between the seats and the summary.

A name may hold anything, even `: calls 20`, so a line is matched against the names of those seated
and never searched for a verb.
"""

import re

from pokernight.cards import UNKNOWN, Cards, parse_cards
from pokernight.errors import PokerError, quoted
from pokernight.history.formats.sites.parsed_hand import AMOUNT, ParsedAction, Verb, hundredths

RUNS = ("FIRST", "SECOND", "THIRD")
CARDS = r"\[([^][]{1,60})\]"

_ALL_IN = rf"(?P<all_in> and is all[- ]in| and has reached the {AMOUNT} cap)?"
_AMOUNT, _TOTAL = f"(?P<amount>{AMOUNT})", f"(?P<total>{AMOUNT})"
_HAND = r"\[(?P<cards>[^][]{1,60})\]"
_SAYINGS: dict[str, Verb | None] = {
    rf": folds(?: +{_HAND})?": "fold",
    ": checks": "check",
    f": calls {_AMOUNT}{_ALL_IN}": "call",
    f": raises (?:{_AMOUNT} )?to {_TOTAL}{_ALL_IN}": "raise",
    f": bets {_TOTAL}{_ALL_IN}": "bet",
    f": posts small blind {_TOTAL}{_ALL_IN}": "small blind",
    f": posts big blind {_TOTAL}{_ALL_IN}": "big blind",
    f": posts (?:the )?ante {_AMOUNT}{_ALL_IN}": "ante",
    rf" collected {_AMOUNT} from (?:main |side )?pot(?:-\d+)?": "collect",
    f": shows {_HAND}.*": "show",
    ": mucks hand": "muck",
    ": (?:doesn['\u2019]t show hand|sits out|is sitting out|Chooses to EV Cashout)": None,
    f": posts small & big blinds {_TOTAL}{_ALL_IN}": "both blinds",
    f": posts missed blind {_TOTAL}{_ALL_IN}": "dead money",
    f": (?:posts )?straddle {_TOTAL}{_ALL_IN}": "straddle",
    f": posts button blind {_TOTAL}{_ALL_IN}": "button blind",
    f": brings[ -]in (?:for|low) {_AMOUNT}{_ALL_IN}": "bring in",
    rf": discards (?P<count>\d) cards?(?: {_HAND})?": "draw",
    r": stands pat(?: on \[.*)?": "draw",
    " leaves the table": "leave",
    rf" cashed out the hand for {_AMOUNT}(?: \|.*)?": "outside",
    rf": Receives Cashout \({_AMOUNT}\)": "outside",
    rf": (?P<loss>Pays) Cashout Risk \({_AMOUNT}\)": "outside",
}
_PATTERNS = [(re.compile(saying), verb) for saying, verb in _SAYINGS.items()]
_UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_DEALT = re.compile(rf"(?: {CARDS})?(?: {CARDS})?")
_STREET = re.compile(rf"\*\*\* (?:({'|'.join(RUNS)}) )?([\w ]{{1,20}}) \*\*\*((?: {CARDS}){{0,3}})")
_NO_CARDS = ("HOLE CARDS", "DEALING HANDS", "3RD STREET", "DRAW", "SHOW DOWN", "SHOWDOWN")
_STUD = ("4TH STREET", "5TH STREET", "6TH STREET", "7TH STREET", "RIVER")
_BY_A_STRANGER = re.compile(
    r": (?:folds|checks|calls|bets|raises|posts|shows|discards)\b| collected \D?\d"
)
_REFUSED = {
    "Hand cancelled": "the hand was cancelled before the deal",
    "Cash Drop to Pot": "money that the house drops into the pot can't be represented",
}


class Lines:
    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._longest_first = sorted(enumerate(names), key=lambda seated: -len(seated[1]))

    def entries(self, number: int, line: str) -> list[ParsedAction]:
        """What a line says of the play: nothing, if it is chat or the table's news."""
        spoken = False
        for seat, name in self._longest_first:
            if line.startswith(name):
                for pattern, verb in _PATTERNS:
                    if found := pattern.fullmatch(line, len(name)):
                        return _said(ParsedAction(number, line, verb, seat), found) if verb else []
                spoken |= line.startswith(": ", len(name))
        if line.startswith("***"):
            return _street(number, line)
        if line.startswith("Dealt to "):
            return self._dealt(number, line)
        if ' said, "' in line or " said, \u201c" in line:
            return []
        if found := _UNCALLED.fullmatch(line):
            if found[2] not in self._names:
                raise _not_seated(found[2])
            return [
                ParsedAction(
                    number, line, "returned", self._names.index(found[2]), hundredths(found[1])
                )
            ]
        for words, why in _REFUSED.items():
            if line.startswith(words):
                raise PokerError(why)
        if line.startswith("Uncalled bet") or (spoken and not _is_news(line)):
            raise PokerError("this is not an action that pokernight knows")
        if found := _BY_A_STRANGER.search(line):
            name = line[: found.start()]
            raise (
                PokerError("the amount can't be read") if name in self._names else _not_seated(name)
            )
        return []

    def _dealt(self, number: int, line: str) -> list[ParsedAction]:
        """Cards already held come first, and the new ones in the last brackets."""
        rest = line.removeprefix("Dealt to ")
        for seat, name in self._longest_first:
            if rest.startswith(name) and (found := _DEALT.fullmatch(rest, len(name))):
                new = found[2] or found[1]
                return (
                    [ParsedAction(number, line, "deal", seat, cards=parse_cards(new))]
                    if new
                    else []
                )
        raise PokerError("this is not a seated player and their cards")


def cards_in(text: str) -> Cards:
    return parse_cards(re.findall(CARDS, text))


def _said(entry: ParsedAction, found: re.Match[str]) -> list[ParsedAction]:
    parts = found.groupdict()
    if not parts:
        return [entry]
    if amount := parts.get("amount"):
        entry.amount = -hundredths(amount) if "loss" in parts else hundredths(amount)
    if total := parts.get("total"):
        entry.total = hundredths(total)
    entry.all_in = bool(parts.get("all_in"))
    if cards := parts.get("cards"):
        entry.cards = parse_cards(cards)
    if count := parts.get("count"):
        entry.cards = entry.cards or (UNKNOWN,) * int(count)
        if len(entry.cards) != int(count):
            raise PokerError(f"that isn't {count} cards")
    if entry.verb == "fold" and entry.cards:
        return [entry, ParsedAction(entry.line, entry.text, "show", entry.seat, cards=entry.cards)]
    return [entry]


def _street(number: int, line: str) -> list[ParsedAction]:
    if found := _STREET.fullmatch(line):
        name = found[2].upper()
        if name in ("FLOP", "TURN", "RIVER") and found[3]:
            run = RUNS.index(found[1]) if found[1] else 0
            return [ParsedAction(number, line, "board", cards=cards_in(found[3]), run=run)]
        if name in _STUD:
            return [ParsedAction(number, line, "street")]
        if name in _NO_CARDS:
            return []
    raise PokerError("this is not a street that pokernight knows")


def _is_news(line: str) -> bool:
    """Of someone who isn't dealt in, but whose name begins like a player's and a colon."""
    return bool(re.search(r"the table|sits out|sitting out|the button|connected|timed out", line))


def _not_seated(name: str) -> PokerError:
    return PokerError(f"nobody called {quoted(name)} has a seat")
