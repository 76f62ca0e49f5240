"""Events and news as the sentences of a running log."""

from collections.abc import Callable, Mapping

from pokernight.cards import RANK_PLURALS, by_rank, pretty
from pokernight.engine import events
from pokernight.engine.choices import VERBS
from pokernight.engine.view import View
from pokernight.rules.steps import CardChoice, Draw, Pass
from pokernight.table.news import Busted, LevelRose, News, Won
from pokernight.words import capital, counted, listed, money, ordinal

_IRREGULAR = {"are": "is", "pass": "passes"}


class Commentator:
    """Speaks to the player at seat `you`, or to a spectator. `money` writes an amount of chips."""

    def __init__(
        self, names: Mapping[int, str], you: int | None, money: Callable[[int], str] = money
    ) -> None:
        self.names = names
        self.you = you
        self.money = money

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def does(self, seat: int, verb: str) -> str:
        """`You call`, `Ada calls`."""
        return f"{self.name(seat)} {verb if seat == self.you else _IRREGULAR.get(verb, f'{verb}s')}"

    def event(self, event: events.Event) -> str:
        """One sentence, or nothing for an event that tells this listener nothing."""
        return self._chips(event) or self._cards(event)

    def task(self, view: View) -> str:
        """What the listener, who is choosing cards, is asked to do."""
        step = view.step
        if not isinstance(step, CardChoice):
            return ""
        cards = "up to " * isinstance(step, Draw) + counted(step.count, "card")
        task = f"{capital(VERBS[type(step)])} {cards}"
        if isinstance(step, Pass):
            live = [at for at, seat in enumerate(view.seats) if not seat.folded]
            task += f" to {self.name(step.neighbour(view.my_seat, live))}, on your {step.to}"
        return task

    def news(self, news: News) -> str:
        match news:
            case Busted(seat, None):
                return f"{self.does(seat, 'are')} out of chips."
            case Busted(seat, int(place), shared):
                return (
                    f"{self.does(seat, 'are')} out, in {'joint ' * shared}{ordinal(place)} place."
                )
            case LevelRose(level, stakes):
                return f"The stakes rise to level {level}: {stakes}."
            case Won(seat):
                return f"{self.does(seat, 'win')} the tournament!"
        return ""

    def _chips(self, event: events.Event) -> str:
        money = self.money
        match event:
            case events.Posted(seat, kind, amount, all_in):
                what = {"post": "", "dead money": "dead money, "}.get(kind, f"the {kind}, ")
                return f"{self.does(seat, 'post')} {what}{money(amount)}{_end(all_in)}"
            case events.Folded(seat):
                return f"{self.does(seat, 'fold')}."
            case events.Checked(seat):
                return f"{self.does(seat, 'check')}."
            case events.Called(seat, amount, all_in):
                return f"{self.does(seat, 'call')} {money(amount)}{_end(all_in)}"
            case events.Raised(seat, to, opening, all_in):
                does = self.does(seat, "bet") if opening else f"{self.does(seat, 'raise')} to"
                return f"{does} {money(to)}{_end(all_in)}"
            case events.Returned(seat, amount):
                return f"{self.does(seat, 'take')} back {money(amount)}, uncalled."
            case events.Awarded():
                return self._award(event)
        return ""

    def _cards(self, event: events.Event) -> str:
        match event:
            case events.Dealt(seat, _, cards, face_up) if cards:
                return f"{self.does(seat, 'get')} {pretty(cards)}{'' if face_up else ' face down'}."
            case events.Turned(name, cards):
                return f"{capital(name)}: {pretty(cards)}"
            case events.Passed(seat, to, count, cards) if cards or self.you is None:
                what = pretty(cards) or counted(count, "card")
                return f"{self.does(seat, 'pass')} {what} to {self._object(to)}."
            case events.Discarded(seat, 0):
                return f"{self.does(seat, 'stand')} pat."
            case events.Discarded(seat, count, cards, drawing):
                if drawing and not cards:
                    return f"{self.does(seat, 'draw')} {counted(count, 'card')}."
                return f"{self.does(seat, 'discard')} {pretty(cards) or counted(count, 'card')}."
            case events.Reshuffled():
                return "The deck has run out, so the discards are shuffled."
            case events.RunAgain():
                return "The board is run again."
            case events.WildsChanged(ranks):
                return f"Wild now: {listed(RANK_PLURALS[rank] for rank in ranks) or 'no rank'}."
            case events.Declared(seat, word):
                return f"{self.does(seat, 'declare')} {word}."
            case events.Exposed(seat, cards) | events.Tabled(seat, cards):
                return f"{self.does(seat, 'turn')} up {pretty(cards)}."
            case events.Showed(seat, cards, hand, best):
                all_play = sorted(best) == sorted(cards)
                five = "" if all_play or ";" in hand else f" ({pretty(best)})"
                shown = pretty(best if all_play else by_rank(cards))
                return f"{self.does(seat, 'show')} {shown}: {hand}{five}."
            case events.Mucked(seat):
                return f"{self.does(seat, 'muck')}."
        return ""

    def _award(self, award: events.Awarded) -> str:
        money = self.money
        half, _, whole = award.pot.rpartition(" of the ")
        pot = f"the {award.pot} of {money(award.amount)}"
        pot = f"the {whole}'s {half}, {money(award.amount)}," if half else pot
        named = award.hand.partition(", ")[2] or award.hand  # `kings and nines`
        hand = "" if named in award.reason else f" with {award.hand}"
        if len(award.winners) == 1:
            pot = pot if hand else pot.removesuffix(",")
            return f"{self.does(award.winners[0], 'win')} {pot}{hand}: {award.reason}."
        first, *others = award.winners
        who = listed([self.name(first), *map(self._object, others)])
        even = len(set(award.payouts)) == 1
        parts = f"{money(award.payouts[0])} each" if even else listed(map(money, award.payouts))
        return f"{who} split {pot.removesuffix(',')} ({parts}){hand}: {award.reason}."

    def _object(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]


def _end(all_in: bool) -> str:
    return ", all in." if all_in else "."
