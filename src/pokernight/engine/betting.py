"""The chips in a hand, and its betting rounds."""

from copy import copy
from typing import Literal

from pokernight.engine.actions import Action, Call, Check, Fold, Legal, Raise, kind_of
from pokernight.engine.events import (
    Called,
    CarriedIn,
    Checked,
    Dropped,
    Folded,
    LogEntry,
    Opened,
    Posted,
    Raised,
    Returned,
    WhyDropped,
)
from pokernight.engine.forced_bets import DEAD_KINDS, Post, dead_small_blind
from pokernight.errors import IllegalAction
from pokernight.rules.stakes import Stakes, exact_raises
from pokernight.text.refusals import Refusal


class Betting:
    """Who has put in what, who is still in, and what the player in turn may do."""

    def __init__(
        self, stacks: list[int], order: list[int], stakes: Stakes, flat: bool, log: list[LogEntry]
    ) -> None:
        # There are 29 attributes. With a thirtieth, Python reads them all more slowly.
        self.stakes = stakes
        self.log = log
        self.fixed_limit = stakes.limit == "fixed-limit"
        # A full raise stays at the least bet, however large the last one was.
        self.flat = flat or stakes.short_raises
        self.may_double = False  # whether this round's small bet may be a big one instead

        self.stacks = stacks
        self.pot = 0  # every chip in the middle, this round's bets too
        self.paid = [0] * len(stacks)  # in the whole hand
        self.dead = 0  # in the main pot, but nobody's stake in it
        self.live = order  # those who haven't folded, from the button's left
        self.able = order[:]  # those of them who have chips left
        self.left_alone: int | None = None  # a seat that left when a side pot was already its own

        self.bets = [0] * len(stacks)  # in this round
        self.level = 0  # the bet to match
        self.full_raise = 0
        self.least_raise_to = 0
        self.full_level = 0  # at fixed limit, the last bet that counted as a full one
        self.full_bets = 0  # and how many have
        self.open_below = 0  # while `level` is under this, everyone may raise
        self.level_when_acted: list[int | None] = []
        self.waiting: list[int] = []  # those who have yet to act in this round, in turn
        self.last_blind: int | None = None
        self.unpaid_blinds = 0  # which the pot limit counts as paid (TDA rule 54)
        self.bring_in_due = False
        self.bring_in = 0  # a level that is short of a bet, and so is completed rather than raised
        self.leader = order[0]  # the round's opener, then its last aggressor
        self.may_open: tuple[int, ...] | None = None  # who can bet first, if it takes openers
        self.first_bettor: int | None = None  # in the whole hand
        self.last_out: WhyDropped | None = None  # unless the last player to go folded

    def copy(self, log: list[LogEntry]) -> "Betting":
        twin = copy(self)
        twin.log = log
        twin.stacks, twin.paid, twin.bets = self.stacks[:], self.paid[:], self.bets[:]
        twin.live, twin.able, twin.waiting = self.live[:], self.able[:], self.waiting[:]
        twin.level_when_acted = self.level_when_acted[:]
        return twin

    def post(self, posts: tuple[Post, ...]) -> None:
        if self.stakes.carried and (chips := self.stakes.carried.chips):
            self.pot = self.dead = chips
            self.log.append(CarriedIn(chips, self.stakes.carried.dropped))
        for post in posts:
            self.post_one(post)
        if self.stakes.limit == "pot-limit":
            self.unpaid_blinds += dead_small_blind(self.stakes, posts)

    def post_one(self, post: Post) -> None:
        seat, kind, amount = post
        paid = min(amount, self.stacks[seat])
        if paid:
            all_in = self._pay(seat, paid)
            self.log.append(Posted(seat, kind, paid, all_in))
        if kind in DEAD_KINDS:
            self.bets[seat] -= paid
            if kind != "ante":
                self.paid[seat] -= paid
                self.dead += paid
            return
        # A short blind doesn't lower the price.
        self.level = self.full_level = max(self.level, amount, self.bets[seat])
        self.unpaid_blinds += amount - paid
        if kind != "post":
            self.last_blind = seat
            self.full_bets += kind != "small blind"

    def open_round(self, opener: int, big: bool, bring_in: int = 0) -> None:
        if self.last_blind is not None:
            opener = self.last_blind + 1
        if self.fixed_limit:
            self.full_raise = (self.stakes.big_bet if big else self.stakes.min_bet) or 0
        else:
            least_bet = 1 if self.stakes.short_raises else self.stakes.min_bet or 0
            self.full_raise = least_bet if self.flat or self.level < least_bet else self.level
        if bring_in:
            self.level, self.bring_in_due = bring_in, True
            if bring_in < self.full_raise:
                self.bring_in = bring_in
            else:
                self.full_level, self.full_bets = bring_in, 1
        self.least_raise_to = self._least_raise_to()
        # With no cap, only an all-in can close the betting to somebody.
        self.open_below = 0 if self.fixed_limit else min(self.stacks)
        self.level_when_acted = [None] * len(self.stacks)
        self.waiting = _clockwise(self.able, opener)
        self.leader = self.waiting[0] if self.waiting else opener
        if len(self.able) < 2:
            self._excuse_the_last()
        if self.waiting:
            self.log.append(Opened(self.leader))

    def require_openers(self, seats: tuple[int, ...]) -> None:
        self.may_open, self.open_below = seats, 0

    def legal(self) -> Legal:
        """What the player in turn may do."""
        seat, level = self.waiting[0], self.level
        owed, most = level - self.bets[seat], self.stacks[seat] + self.bets[seat]
        if level >= self.open_below and (level >= most or self._closed_to(seat)):
            return Legal(min(self.stacks[seat], owed), bring_in=self.bring_in_due)
        if self.stakes.limit != "no-limit":
            most = min(most, self._most_raise_to(owed))
        least = self.least_raise_to if self.least_raise_to < most else most
        return Legal(owed, least, most, bring_in=self.bring_in_due)

    def act(self, action: Action, legal: Legal) -> None:
        """Play the turn, or refuse the action before anything has changed."""
        seat = self.waiting[0]
        if self.bring_in_due and isinstance(action, (Call, Fold)):
            self._bring_in(seat, legal.to_call or 0, isinstance(action, Fold))
        elif type(action) is Call or type(action) is Check:
            if not legal.to_call:
                self.log.append(Checked(seat))
            elif type(action) is Check:
                raise IllegalAction(seat, Refusal("must call", chips=(legal.to_call,)))
            else:
                self.log.append(Called(seat, legal.to_call, self._pay(seat, legal.to_call)))
        elif type(action) is Fold:
            self._fold(seat)
        elif isinstance(action, Raise):
            self._check_raise(seat, action.to, legal)
            self._raise(seat, action.to)
        else:
            raise IllegalAction(seat, Refusal("must bet", kind_of(action)))
        self.level_when_acted[seat] = self.level
        del self.waiting[0]
        if len(self.able) < 2:
            self._excuse_the_last()

    def leave(self, seat: int) -> None:
        """Fold out of turn."""
        self._fold(seat)
        if seat in self.waiting:
            self.waiting.remove(seat)
        if len(self.able) < 2:
            self._excuse_the_last()

    def leave_between_rounds(self, seat: int) -> None:
        """Fold while cards are being chosen, which even the last player with chips may do."""
        self._fold(seat)
        if not self.able or len(self.live) == 1:
            self.close_round()  # the first choice may come with the blinds already posted
        if not self.able and self.paid[seat] > max(self.paid[other] for other in self.live):
            self.left_alone = seat

    def drop(self, seat: int, why: WhyDropped) -> None:
        """Put a player out between rounds, even one who is all in."""
        self.live.remove(seat)
        self.able = [other for other in self.able if other != seat]
        self.last_out = why
        self.log.append(Dropped(seat, why))
        if len(self.live) == 1 and self.level:
            self.close_round()  # the blinds were never answered

    def return_unmatched(self) -> None:
        """Give back what no live player has matched, so that none wins more than they have."""
        most = min(max(self.paid[seat] for seat in self.live), sorted(self.paid)[-2])
        for seat, paid in enumerate(self.paid):
            if paid > most:
                self._give_back(seat, paid - most)

    def card_price(self, seat: int, antes: int | Literal["pot"], cap: int = 0) -> int:
        """As far as the seat can pay it. Cards are free once all but one player are all in."""
        if len(self.able) < 2 or seat not in self.able:
            return 0
        in_antes = self.stakes.in_antes
        return min(
            self.stacks[seat], min(self.pot, in_antes(cap)) if antes == "pot" else in_antes(antes)
        )

    def close_round(self) -> None:
        paid = sorted(self.paid)
        if paid[-1] > paid[-2]:
            self._give_back(self.paid.index(paid[-1]), paid[-1] - paid[-2])
        self.bets = [0] * len(self.stacks)
        self.level = self.full_level = self.full_bets = self.bring_in = self.unpaid_blinds = 0
        self.bring_in_due = self.may_double = False
        self.last_blind = None
        self.waiting = []

    def _excuse_the_last(self) -> None:
        """The last player with chips has nothing to decide unless an all-in is above their bet."""
        if self.waiting:
            own = self.bets[self.waiting[0]]
            idle = self.stakes.idle_folds and own < self.level and len(self.live) > 1
            if not (idle or any(self.bets[seat] > own for seat in self.live)):
                self.waiting = []

    def _give_back(self, seat: int, chips: int) -> None:
        self.paid[seat] -= chips
        self.stacks[seat] += chips
        self.pot -= chips
        self.log.append(Returned(seat, chips))

    def _bring_in(self, seat: int, amount: int, folds: bool) -> None:
        self.bring_in_due = False
        all_in = self._pay(seat, amount)
        self.log.append(Posted(seat, "bring-in", amount, all_in))
        if folds and not all_in:
            self._fold(seat)

    def _fold(self, seat: int) -> None:
        self.live.remove(seat)
        self.able.remove(seat)
        self.last_out = None
        self.log.append(Folded(seat))

    def _pay(self, seat: int, amount: int) -> bool:
        """Move chips to the pot, and say whether they were the player's last."""
        self.stacks[seat] -= amount
        self.bets[seat] += amount
        self.paid[seat] += amount
        self.pot += amount
        if self.stacks[seat]:
            return False
        self.able.remove(seat)
        return True

    def _least_raise_to(self) -> int:
        if self.fixed_limit and self.stakes.short_raises:
            return self.level + 1
        if self.bring_in and not self.fixed_limit and self.level < self.full_raise:
            return self.full_raise
        # At fixed limit, an all-in of under half a bet is completed rather than raised.
        return (self.full_level if self.fixed_limit else self.level) + self.full_raise

    def _most_raise_to(self, owed: int) -> int:
        """At pot limit or fixed limit, for a player who has chips enough."""
        if not self.fixed_limit:
            return max(self.least_raise_to, self.level + self.pot + self.unpaid_blinds + owed)
        size = (self.stakes.big_bet or 0) if self.may_double else self.full_raise
        return (self.level if self.stakes.short_raises else self.full_level) + size

    def _is_full(self, increase: int) -> bool:
        if self.fixed_limit and self.stakes.short_raises:
            return increase > 0
        return (2 * increase if self.fixed_limit else increase) >= self.full_raise

    def _closed_to(self, seat: int) -> str:
        """The kind of refusal that a raise by this seat would get, or nothing if it may raise."""
        if self.may_open is not None and not self.level and seat not in self.may_open:
            return "no openers"
        last = self.level_when_acted[seat]
        last = 0 if last == self.bring_in else last  # completing a bring-in counts from nothing
        # Short all-ins add up, so compare with where this seat last acted, not with the last raise.
        if last is not None and not self._is_full(self.level - last):
            return "not reopened"
        if self.fixed_limit:
            cap = self.stakes.max_raises
            if cap is not None and self.full_bets > cap:
                return "capped"
        for other in self.able:
            if other != seat and self.stacks[other] + self.bets[other] > self.level:
                return ""
        return "" if self.stakes.idle_raises else "no caller"

    def _check_raise(self, seat: int, to: int, legal: Legal) -> None:
        least, most = legal.min_raise_to, legal.max_raise_to
        all_in = self.stacks[seat] + self.bets[seat]
        chips: tuple[int, ...]
        if least is None or most is None:
            kind = "call is all in" if all_in <= self.level else self._closed_to(seat)
            chips = (legal.to_call or 0,)
        elif to in (least, most) or (least < to < most and not exact_raises(self.stakes)):
            return
        elif to > most == all_in:
            kind, chips = "above stack", (all_in,)
        elif least == all_in < self.least_raise_to:
            kind, chips = "short of all in", (self.least_raise_to, all_in)
        elif self.fixed_limit:
            kind, chips = "fixed size", tuple(sorted({least, most}))
        else:
            kind, chips = ("too small", (least,)) if to < least else ("above pot", (most,))
        cap = self.stakes.max_raises or 0
        raise IllegalAction(
            seat, Refusal(kind, to=to, opening=not self.level, chips=chips, count=cap)
        )

    def _raise(self, seat: int, to: int) -> None:
        self.waiting = _clockwise(self.able, seat)
        all_in = self._pay(seat, to - self.bets[seat])
        before = 0 if self.level == self.bring_in else self.level
        self.log.append(Raised(seat, to, not before, all_in))
        if self.first_bettor is None and not before:
            self.first_bettor = seat
        if self.fixed_limit:
            if self.may_double and to - self.full_level > self.full_raise:
                self.full_raise = self.stakes.big_bet or 0
            if self._is_full(to - self.full_level):
                self.full_level = to
                self.full_bets += 1
        elif not self.flat:
            self.full_raise = max(self.full_raise, to - before)
        self.level, self.leader, self.bring_in_due = to, seat, False
        self.least_raise_to = self._least_raise_to()

    def live_from(self, first: int) -> list[int]:
        return _clockwise(self.live, first)


def _clockwise(seats: list[int], first: int) -> list[int]:
    """`seats`, which are in playing order, starting at `first` or at the next one after it."""
    if first not in seats:
        return sorted(seats, key=lambda seat: (seat < first, seat))
    at = seats.index(first)
    return seats[at:] + seats[:at] if at else seats.copy()
