"""What the person may type, and what it means."""

import re

from pokernight.cards import Cards, by_rank, parse_cards, pretty
from pokernight.engine.actions import Action, Call, Check, Choose, Legal, Raise, parse_action
from pokernight.engine.view import View
from pokernight.errors import PokerError, quoted, suggestion
from pokernight.rules.steps import Pass
from pokernight.table.commentary import Commentator, money
from pokernight.words import counted

_WORDS = ("fold", "check", "call", "bet", "raise", "all in", "pot", "quit")
_SHORT = {"f": "fold", "k": "check", "x": "check", "b": "bet", "r": "raise", "a": "all", "p": "pot"}


def betting_menu(view: View, legal: Legal) -> str:
    """The legal moves with their amounts."""
    me = view.seats[view.seat or 0]
    moves = ["[f]old", "[c]heck"]
    if legal.to_call:
        moves[1] = f"[c]all {money(legal.to_call)}{' (all in)' * (legal.to_call == me.stack)}"
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is not None and most is not None:
        verb = "[r]aise to" if _level(view, legal) else "[b]et"
        if least < most:
            moves.append(f"{verb} {money(least)}-{money(most)}")
        if most == me.stack + me.bet:
            moves.append("[a]ll in" if least < most else f"[a]ll in for {money(most)}")
        else:
            moves.append("[p]ot" if least < most else f"{verb} {money(most)}")
    return "  ".join(moves)


def choosing_menu(view: View, legal: Legal, voice: Commentator) -> list[str]:
    """What to choose, and the cards with a number each."""
    cards, step = by_rank(legal.choose_from or ()), view.step
    count = (legal.choose or range(1))[0]
    task = f"Turn up {counted(count, 'card')}"
    if isinstance(step, Pass):
        live = [at for at, seat in enumerate(view.seats) if not seat.folded]
        to = live[(live.index(view.seat or 0) + (1 if step.to == "left" else -1)) % len(live)]
        task = f"Pass {counted(count, 'card')} to {voice.name(to)}, on your {step.to}"
    numbered = "  ".join(f"[{number}] {card.pretty}" for number, card in enumerate(cards, start=1))
    return [f"{task}, by number or by name:", numbered]


def read_bet(reply: str, view: View, legal: Legal) -> Action:
    text = " ".join(reply.lower().split()).replace("-in", " in").replace("allin", "all in")
    # `r600` and a bare `600` both mean a raise.
    verb, _, rest = re.sub(r"^([a-z]*)\s*(?=\$?\d)", r"\1 ", text).partition(" ")
    verb = _SHORT.get(verb, verb or ("raise" if rest else "check"))
    if not text and legal.to_call:
        raise PokerError(f"it is {money(legal.to_call)} to call: type c to call or f to fold")
    if verb in ("bet", "raise") and rest in ("pot", "all", "all in"):
        verb, rest = rest.split()[0], ""
    me = view.seats[view.seat or 0]
    if verb == "c" and not rest:
        return Call() if legal.to_call else Check()
    if verb == "call" and rest.lstrip("$").replace(",", "") == str(legal.to_call):
        return Call()
    if verb == "all" and rest in ("", "in"):
        # Where nobody could call more, calling is all the chips that can matter.
        covered = legal.min_raise_to is None and _nobody_has_more(view, legal)
        return Call() if legal.to_call == me.stack or covered else Raise(me.stack + me.bet)
    if verb == "pot" and not rest:
        wanted = _level(view, legal) + view.pot + (legal.to_call or 0)
        return Raise(min(max(wanted, legal.min_raise_to or 0), legal.max_raise_to or wanted))
    if verb in ("bet", "raise") and not rest:
        if legal.min_raise_to is None or legal.max_raise_to is None:
            return Raise(_level(view, legal) + (view.stakes.min_bet or 0))  # refused, with why
        if legal.min_raise_to == legal.max_raise_to:
            return Raise(legal.min_raise_to)
        span = f"{money(legal.min_raise_to)} to {money(legal.max_raise_to)}"
        raise PokerError(f"add an amount from {span}, as in '{reply} {legal.min_raise_to}'")
    if verb in ("fold", "check", "call", "bet", "raise"):
        return parse_action(f"{verb} {rest}")
    raise PokerError(f"{quoted(reply)} is not a move: {suggestion(text, _WORDS)}")


def read_choice(reply: str, legal: Legal) -> Action:
    cards = by_rank(legal.choose_from or ())
    count = (legal.choose or range(1))[0]
    words = reply.lower().replace(",", " ").split()
    if words[:1] in (["choose"], ["pass"], ["turn"], ["show"]):
        words = words[1:]
    if not words or words[0] in (*_WORDS, *_SHORT, "c"):
        example = " ".join(str(number + 1) for number in range(len(cards) - count, len(cards)))
        named = pretty(cards[-count:])
        raise PokerError(f"first choose {counted(count, 'card')}, as in '{example}' or '{named}'")
    if len(cards) < 10 and all(word.isdecimal() for word in words):
        words = list("".join(words))  # `567` is three cards
    numbers = {str(number): card for number, card in enumerate(cards, start=1)}
    chosen: Cards = ()
    for word in words:
        if word.isdecimal() and word not in numbers:
            raise PokerError(f"there is no card number {word}: they are 1 to {len(cards)}")
        chosen += (numbers[word],) if word in numbers else parse_cards(word)
    return Choose(chosen)


def _level(view: View, legal: Legal) -> int:
    return view.seats[view.seat or 0].bet + (legal.to_call or 0)


def _nobody_has_more(view: View, legal: Legal) -> bool:
    rivals = (seat for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded)
    return all(seat.stack + seat.bet <= _level(view, legal) for seat in rivals)
