"""The actions that a player can take, and `Legal`, which says which are allowed now."""

from collections import Counter
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from pokernight.cards import Cards, CardsLike, cards_text, parse_cards
from pokernight.engine.events import Question
from pokernight.errors import PokerError, quoted, unknown, whole
from pokernight.rules.stakes import Stakes, exact_raises
from pokernight.text.language import listed, read_number
from pokernight.text.refusals import cards_to_choose


class Fold(Struct, frozen=True):
    def __str__(self) -> str:
        return "fold"


class Check(Struct, frozen=True):
    def __str__(self) -> str:
        return "check"


class Call(Struct, frozen=True):
    """Match the bet, or go all in for less. With nothing to match, it is a check."""

    def __str__(self) -> str:
        return "call"


class Raise(Struct, frozen=True):
    """Bet or raise, to a total for the round."""

    to: int

    def __post_init__(self) -> None:
        if type(self.to) is not int:
            force_setattr(self, "to", whole(self.to, "a raise"))

    def __str__(self) -> str:
        return f"raise {self.to}"


class Choose:
    """The cards to pass, turn up, discard or replace. In a draw, none is standing pat."""

    __slots__ = ("_cards",)
    __match_args__ = ("cards",)

    def __init__(self, cards: CardsLike = "") -> None:
        self._cards = parse_cards(cards)

    @property
    def cards(self) -> Cards:
        return self._cards

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choose) and self.cards == other.cards

    def __hash__(self) -> int:
        return hash(self.cards)

    def __str__(self) -> str:
        return f"choose {cards_text(self.cards)}".strip()

    def __repr__(self) -> str:
        return f"Choose({cards_text(self.cards)!r})"


class Declare(Struct, frozen=True):
    """One of the words that a game asks for, or the `yes` or `no` that answers a question."""

    word: str

    def __str__(self) -> str:
        return f"declare {self.word}"


Action: TypeAlias = Fold | Check | Call | Raise | Choose | Declare
#: For `isinstance`, which takes five times as long with the union.
ACTIONS = (Call, Check, Fold, Raise, Choose, Declare)


class Legal(Struct, frozen=True, gc=False, repr_omit_defaults=True):
    """The decision before a seat. Whatever it isn't being asked is None.

    With `bring_in`, `to_call` is a forced bet, which folding doesn't save. With a `question`,
    the words to `declare` are `no` and `yes`. `price` is what a yes costs, or each card of a draw.
    """

    to_call: int | None = None
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    choose: range | None = None
    choose_from: Cards | None = None
    declare: tuple[str, ...] | None = None
    bring_in: bool = False
    question: Question | None = None
    price: int | None = None


NO, YES = Declare("no"), Declare("yes")

_BARE: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call(), "no": NO, "yes": YES}
_VERBS = (*_BARE, "bet", "raise", "choose", "declare")


def kind_of(action: Action) -> str:
    """`fold`, `check`, `call`, `raise`, `choose` or `declare`."""
    return type(action).__name__.lower()


def parse_action(text: object) -> Action:
    """An action from its text: `call`, `raise 6`, `choose As Kd`, `declare low`."""
    if not isinstance(text, str):
        raise PokerError(f"{quoted(text)} is not an action: use one such as Call() or 'raise 6'")
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    if verb in _BARE:
        if rest:
            raise PokerError(f"{verb!r} takes nothing after it, so not {quoted(rest)}")
        return _BARE[verb]
    if verb in ("bet", "raise"):
        amount = read_number(rest.lower().removeprefix("to "))
        if amount is None:
            given = f", not {quoted(rest)}" if rest else f", as in '{verb} 600'"
            raise PokerError(f"a {verb} needs a whole number of chips{given}")
        return Raise(amount)
    if verb == "choose":
        return Choose(rest)
    if verb == "declare":
        return Declare(rest.lower())
    if verb in ("all", "all-in", "allin"):
        raise PokerError("to go all in, call or raise to the seat's `max_raise_to`")
    raise unknown("action", verb, _VERBS)


def why_illegal(action: Action, legal: Legal, stakes: Stakes) -> str:
    """Why a hand would refuse this, or nothing. It names no cards, so a table may be told."""
    if legal.declare:
        if isinstance(action, Declare) and action.word in legal.declare:
            return ""
        return f"it must declare {listed(legal.declare, 'or')}"
    if legal.choose is not None:
        if (
            isinstance(action, Choose)
            and len(action.cards) in legal.choose
            and Counter(action.cards) <= Counter(legal.choose_from)
        ):
            return ""
        wanted = cards_to_choose(legal.choose[-1], len(legal.choose) > 1)
        return f"it must choose {wanted} from legal.choose_from"
    if isinstance(action, Raise):
        least, most = legal.min_raise_to, legal.max_raise_to
        if least is None or most is None:
            return "it can't raise now, only call or fold"
        if exact_raises(stakes) and least < action.to < most:
            return f"it can't raise to {action.to:,}, only to {least:,} or {most:,}"
        limits = f"the least is {least:,} and the most {most:,}"
        return "" if least <= action.to <= most else f"it can't raise to {action.to:,}: {limits}"
    if isinstance(action, Check):
        return f"it can't check: it is {legal.to_call:,} to call" if legal.to_call else ""
    return "" if isinstance(action, (Call, Fold)) else "it must fold, check, call or raise"
