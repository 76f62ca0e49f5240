"""What the person may type, and what it means."""

import re
from collections.abc import Sequence

from pokernight.cards import Cards, by_rank, parse_cards, pretty
from pokernight.cli.output import Screen
from pokernight.engine.actions import Action, Call, Choose, Declare, Legal, Raise, parse_action
from pokernight.engine.bet_sizes import POT, BetSizer
from pokernight.engine.view import View
from pokernight.errors import PokerError, amount, quoted, suggestion
from pokernight.rules.steps import IN
from pokernight.table import questions
from pokernight.table.commentary import Commentator
from pokernight.text.language import card_count, listed, money, unit_in_use

_MOVES = ("fold", "check", "call", "bet", "raise", "all in", "pot")
_WORDS = (*_MOVES, "coach", "why", "range", "help", "quit")
_SHORT = {word[0]: word for word in ("fold", "call", "bet", "raise", "all", "pot")}
_SHORT |= {"k": "check", "x": "check"}


def show_menu(screen: Screen, view: View, legal: Legal, voice: Commentator) -> None:
    """The question that is put to the person, and the answers that they may give."""
    if legal.question:
        screen.say(f"{questions.paying(view)} [y]es, pay  [n]o", "cyan")
    elif legal.declare and IN in legal.declare:
        screen.say(f"{questions.declaring(view)} [i]n  [o]ut", "cyan")
    elif legal.declare:
        screen.say(f"Declare {listed(legal.declare, 'or')}.", "cyan")
    elif legal.choose is not None:
        pat = ", or p to stand pat" * (0 in legal.choose)
        screen.say(f"{voice.task(view)}, by number or by name{pat}:", "cyan")
        cards = enumerate(by_rank(legal.choose_from or ()), start=1)
        screen.say_items([f"[{number}] {card.pretty}" for number, card in cards])
    else:
        if why := questions.why_no_bet(view):
            screen.say(why, "cyan")
        screen.say_items(betting_menu(view, legal), "cyan")


def read_move(reply: str, view: View, legal: Legal) -> Action:
    if legal.declare:
        return Declare(read_word(reply, legal.declare))
    return read_bet(reply, view, legal) if legal.choose is None else read_choice(reply, legal)


def betting_menu(view: View, legal: Legal) -> list[str]:
    """The legal moves with their amounts."""
    me = view.me
    moves = ["[f]old", "[c]heck"]
    if legal.bring_in:
        moves = [f"[c] bring it in for {money(legal.to_call or 0)}"]
    elif legal.to_call:
        moves[1] = f"[c]all {money(legal.to_call)}{' (all in)' * (legal.to_call == me.stack)}"
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is not None and most is not None:
        verb = "[r]aise to" if _level(view, legal) and not legal.bring_in else "[b]et"
        if least < most:
            moves.append(f"{verb} {money(least)}-{money(most)}")
        if most == me.stack + me.bet:
            moves.append("[a]ll in" if least < most else f"[a]ll in for {money(most)}")
        else:
            moves.append("[p]ot" if least < most else f"{verb} {money(most)}")
    return moves


def read_bet(reply: str, view: View, legal: Legal) -> Action:
    text = " ".join(reply.lower().split()).replace("-in", " in").replace("allin", "all in")
    if not text and legal.to_call:
        raise PokerError(f"it is {money(legal.to_call)} to call: type c to call or f to fold")
    # `r600` and a bare `600` both mean a raise.
    verb, _, rest = re.sub(r"^([a-z]*)\s*(?=[^\w\s]?\d)", r"\1 ", text).partition(" ")
    raise_or_bet = "raise" if _level(view, legal) else "bet"
    verb = _SHORT.get(verb, verb or ("raise" if rest else "check"))
    match verb, rest:
        case ("all", "" | "in") | ("bet" | "raise", "all" | "all in"):
            return _all_in(view, legal)
        case ("pot", "") | ("bet" | "raise", "pot"):
            sizer = BetSizer.of(view, full_blinds=True)
            return Raise(sizer.total(POT)) if sizer else _only_raise(reply, view, legal)
        case "bet" | "raise", "":
            return _only_raise(reply, view, legal)
        case "bet" | "raise", _:
            return Raise(amount(rest.removeprefix("to "), f"a {raise_or_bet}", unit_in_use()))
        case "call", _:
            if rest and amount(rest, "a call", unit_in_use()) != legal.to_call:
                price = money(legal.to_call or 0)
                raise PokerError(f"it is {price} to call: type c alone, or r and an amount")
            return Call()
        case "fold" | "check", _:
            return parse_action(f"{verb} {rest}")
    raise PokerError(f"{quoted(reply)} is not a move: {suggestion(text, _WORDS)}")


def _all_in(view: View, legal: Legal) -> Action:
    me = view.me
    rivals = (seat for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded)
    # Where nobody could call more, calling is all the chips that can matter.
    if legal.to_call == me.stack or all(s.stack + s.bet <= _level(view, legal) for s in rivals):
        return Call()
    if (most := legal.max_raise_to) and most < me.stack + me.bet:
        raise PokerError(f"the limit doesn't let you go all in here: {money(most)} at most")
    return Raise(me.stack + me.bet)


def _only_raise(reply: str, view: View, legal: Legal) -> Action:
    """A raise with no amount, which is enough when just one is legal."""
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is None or most is None:
        return Raise(_level(view, legal) + (view.stakes.min_bet or 0))  # the hand says why not
    if least < most:
        span = f"{money(least)} to {money(most)}"
        raise PokerError(f"add an amount from {span}, as in '{reply} {unit_in_use().worth(least)}'")
    return Raise(least)


def read_choice(reply: str, legal: Legal) -> Action:
    cards = by_rank(legal.choose_from or ())
    counts = legal.choose or range(1)
    words = reply.lower().replace(",", " ").split()
    if 0 in counts and words in (["p"], ["pat"], ["stand", "pat"], ["0"], ["none"], ["choose"]):
        return Choose()
    count = max(1, counts[0])
    if words[:1] in (["choose"], ["pass"], ["turn"], ["show"], ["discard"], ["draw"]):
        words = words[1:]
    if not words or words[0] in (*_WORDS, *_SHORT):
        example = " ".join(str(number + 1) for number in range(len(cards) - count, len(cards)))
        named = pretty(cards[-count:])
        what = "cards to change, or p for none" if 0 in counts else card_count(count)
        raise PokerError(f"first choose {what}, as in '{example}' or '{named}'")
    if len(cards) < 10 and all(word.isdecimal() for word in words):
        words = list("".join(words))  # `567` is three cards
    numbers = {str(number): card for number, card in enumerate(cards, start=1)}
    chosen: Cards = ()
    for word in words:
        if word.isdecimal() and word not in numbers:
            raise PokerError(f"there is no card number {word}: they are 1 to {len(cards)}")
        chosen += (numbers[word],) if word in numbers else parse_cards(word)
    for card in chosen:
        if card not in cards:
            raise PokerError(f"{card.pretty} is not one of the choices: {pretty(cards)}")
    return Choose(chosen)


def read_word(reply: str, words: Sequence[str]) -> str:
    """One of `words`, by its number, its start or the whole of it."""
    typed = " ".join(reply.lower().split()).removeprefix("declare ")
    numbered = {str(number): word for number, word in enumerate(words, start=1)}
    starting = [word for word in words if typed and word.startswith(typed)]
    if typed in words or typed in numbered or len(starting) == 1:
        return typed if typed in words else numbered.get(typed) or starting[0]
    raise PokerError(f"{quoted(reply)} is not one of the choices: {suggestion(typed, words)}")


def _level(view: View, legal: Legal) -> int:
    return view.me.bet + (legal.to_call or 0)
