"""The money: forced bets and the limit."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from pokernight.errors import PokerError, quoted, several, unknown, whole
from pokernight.rules.game import USUAL_RAISES, Game, Limit
from pokernight.rules.steps import Bet
from pokernight.text.language import figure, message, numeral, tr

ONLY_AN_ANTE = message("{game} is played with an ante, and no other forced bet")


class CarriedPot(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """A pot that one deal leaves for the next, which has no forced bets if losers `matched` it.

    `unopened` counts the deals in a row that nobody has opened. One that is `dropped` is the
    house's gift instead, as in a site's record, and may be in any game.
    """

    chips: int
    matched: bool = False
    unopened: int = 0
    dropped: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "chips", whole(self.chips, "a carried pot"))
        force_setattr(self, "unopened", whole(self.unopened, "unopened"))


class Stakes(Struct, frozen=True, kw_only=True, cache_hash=True, repr_omit_defaults=True):
    """What it costs to play, in whole chips.

    `blinds` is `(small, big)`, or `(big,)` when the small blind is dead. `min_bet` is the big
    blind, or twice the ante, unless given. At fixed limit it is the small bet, `big_bet` is twice
    that unless given, and `max_raises` caps a round (None for no cap). Without blinds, a game
    that has a `bring_in` makes it half the least bet, and one with a `button_blind` an ante.

    A cash table may add to these. So many players after the big blind are asked in turn whether
    to straddle as there are `optional_straddles`. With `run_twice`, players who are all in are
    asked whether to deal the rest twice. A `bomb_pot` has only an ante, and skips the first betting
    round. Two `boards` share every pot. `seven_deuce` is a bounty from each player.
    `carried` is the pot that the last deal left.

    The rest are card rooms' habits, which their records need. With `short_raises`, a bet or raise
    may be of any size up to the limit, and reopens the betting. With `idle_raises`, one may raise
    though nobody could call. With `open_pair_doubles`, a pair showing in stud allows the
    big bet a round early. With `suits_open`, the top card's suit says which of equal hands showing
    acts first. With `idle_folds`, a small blind that covers a short big blind still has a turn.
    """

    blinds: tuple[int, ...] = ()
    ante: int = 0
    big_blind_ante: int = 0
    straddles: tuple[int, ...] = ()
    bring_in: int = 0
    button_blind: int = 0
    min_bet: int | None = None
    limit: Limit | None = None
    big_bet: int | None = None
    max_raises: int | None = USUAL_RAISES
    optional_straddles: int = 0
    run_twice: bool = False
    bomb_pot: bool = False
    boards: int = 1
    seven_deuce: int = 0
    short_raises: bool = False
    idle_raises: bool = False
    open_pair_doubles: bool = False
    suits_open: bool = False
    idle_folds: bool = False
    carried: CarriedPot | None = None

    def __post_init__(self) -> None:
        for name, example in (("blinds", "(1, 2)"), ("straddles", "(4,)")):
            amounts = several(getattr(self, name), name, example)
            force_setattr(self, name, tuple(whole(a, f"a {name[:-1]}", 1) for a in amounts))
        forced = ("ante", "big_blind_ante", "bring_in", "button_blind")
        for name in (*forced, "optional_straddles", "seven_deuce"):
            force_setattr(self, name, whole(getattr(self, name), name))
        force_setattr(self, "boards", checked_boards(self.boards))
        for name, least in (("min_bet", 1), ("big_bet", 1), ("max_raises", 0)):
            if getattr(self, name) is not None:
                force_setattr(self, name, whole(getattr(self, name), name, least))
        if self.limit is not None and self.limit not in get_args(Limit):
            raise unknown("limit", self.limit, get_args(Limit))
        if not isinstance(self.carried, CarriedPot | None):
            raise PokerError(f"`carried` must be a hand's own, not {quoted(self.carried)}")
        self._check_blinds()

    def _check_blinds(self) -> None:
        if len(self.blinds) > 2:
            raise PokerError(tr("there are two blinds at most: give any others as straddles"))
        if sum(map(bool, (self.blinds, self.bring_in, self.button_blind))) > 1:
            raise PokerError(
                tr("a hand opens with blinds, a bring-in or a button blind: give one only")
            )
        if self.bomb_pot and (not self.ante or self.blinds or self.bring_in or self.button_blind):
            raise PokerError(tr("a bomb pot has an ante, and no other forced bet"))
        if not self.blinds and self.big_blind_ante:
            raise PokerError(tr("a big-blind ante needs blinds"))
        if self.blinds and self.blinds[0] > self.blinds[-1]:
            big, small = self.blinds
            raise PokerError(tr("the small blind comes first: {small}/{big}", small=small, big=big))
        for before, straddle in pairwise(self.blinds[-1:] + self.straddles):
            if straddle <= before:
                too_small = message("a straddle after {before} must be more, not {straddle}")
                raise PokerError(tr(too_small, before=before, straddle=straddle))

    def in_antes(self, antes: int) -> int:
        """A price or a cap in chips. With blinds, the small one stands for the ante."""
        return antes * (self.blinds[0] if self.blinds else self.ante or 1)

    def times(self, factor: int) -> "Stakes":
        """Every amount multiplied, as when a tournament's level rises."""
        return replace(
            self,
            blinds=tuple(blind * factor for blind in self.blinds),
            ante=self.ante * factor,
            big_blind_ante=self.big_blind_ante * factor,
            straddles=tuple(straddle * factor for straddle in self.straddles),
            bring_in=self.bring_in * factor,
            button_blind=self.button_blind * factor,
            seven_deuce=self.seven_deuce * factor,
            min_bet=self.min_bet and self.min_bet * factor,
            big_bet=self.big_bet and self.big_bet * factor,
        )

    def __str__(self) -> str:
        return self.text(figure)

    def text(self, money: Callable[[int], str]) -> str:
        """`money` writes each amount of chips."""
        parts = {
            tr("stakes|blinds"): self.blinds,
            tr("stakes|straddle"): self.straddles,
            tr("stakes|bomb pot") if self.bomb_pot else tr("stakes|ante"): (self.ante,),
            tr("stakes|big-blind ante"): (self.big_blind_ante,),
            tr("stakes|bring-in"): (self.bring_in,),
            tr("stakes|button blind"): (self.button_blind,),
        }
        if self.limit == "fixed-limit":
            parts[tr("stakes|bets")] = (self.min_bet or 0, self.big_bet or 0)
        elif not self.blinds:
            parts[tr("stakes|least bet")] = (self.min_bet or 0,)
        return ", ".join(
            f"{name} {'/'.join(money(amount) for amount in amounts if amount)}"
            for name, amounts in parts.items()
            if any(amounts)
        )


def stakes_for(game: Game, stakes: Stakes | None, unit: int = 1) -> Stakes:
    """`stakes` with every blank filled in from the game, whose own amounts count in `unit`s."""
    return _filled(game, checked_stakes(stakes), unit)


def exact_raises(stakes: Stakes) -> bool:
    """Whether a raise must be the least or the most that is legal, and nothing between."""
    return stakes.limit == "fixed-limit" and not stakes.short_raises


def pair_needed(game: Game, stakes: Stakes) -> int:
    """The rank of the least pair that opens this deal, in a game that has openers."""
    unopened = stakes.carried.unopened if stakes.carried else 0
    return game.opener_ranks[min(unopened, len(game.opener_ranks) - 1)]


def bets_before_turning(game: Game, stakes: Stakes, step: int) -> bool:
    """Whether this step of turning cards begins with a round, to answer a forced bet.

    With cards already showing, nobody may ever take the lead and open one.
    """
    first = not any(isinstance(earlier, Bet) for earlier in game.steps[:step])
    forced = bool(stakes.blinds or stakes.bring_in or stakes.button_blind)
    return first and forced and game.opens_with_up_cards


def as_told(game: Game, stakes: Stakes) -> Stakes:
    """Without a limit or the sizes of bets, if the game has no betting."""
    return stakes if game.betting_rounds else Stakes(ante=stakes.ante)


def checked_boards(boards: object) -> int:
    if (count := whole(boards, "the number of boards", 1)) > 2:
        raise PokerError(tr("a hand has one board or two, not {number}", number=count))
    return count


def checked_stakes(stakes: Stakes | None) -> Stakes | None:
    if stakes is not None and not isinstance(stakes, Stakes):
        raise PokerError(f"stakes must be such as Stakes(blinds=(1, 2)), not {quoted(stakes)}")
    return stakes


@lru_cache(maxsize=1024)
def _filled(game: Game, stakes: Stakes | None, unit: int) -> Stakes:
    stakes, own = stakes or Stakes(), game.stakes
    usual = _usual_forced_bets(game)
    if not (stakes.blinds or stakes.ante or stakes.min_bet):
        stakes = replace(stakes, blinds=usual.times(unit).blinds, ante=usual.ante * unit)
    # The game's own bets keep their proportion to the forced bets, whatever those are.
    usual_bet = own.min_bet or _plain_bet(usual)
    min_bet = stakes.min_bet or max(1, _plain_bet(stakes) * usual_bet // _plain_bet(usual))
    big_bet = max(1, min_bet * (own.big_bet or 2 * usual_bet) // usual_bet)
    _check_fit(game, stakes)
    if stakes.bring_in > min_bet:
        big = message("a bring-in can't be more than the least bet, {min_bet}: raise the least bet")
        raise PokerError(tr(big, min_bet=numeral(min_bet)))
    if not (stakes.blinds or stakes.bring_in or stakes.button_blind or stakes.bomb_pot):
        if game.forced == "bring-in":
            stakes = replace(stakes, bring_in=max(1, min_bet // 2))
        elif game.forced == "button-blind":
            stakes = replace(stakes, button_blind=stakes.ante)
    return replace(
        stakes,
        min_bet=min_bet,
        big_bet=stakes.big_bet or big_bet,
        limit=stakes.limit or game.limit,
        max_raises=own.max_raises if stakes.max_raises == USUAL_RAISES else stakes.max_raises,
    )


def _check_fit(game: Game, stakes: Stakes) -> None:
    """Refuse a forced bet or an option that the game can't have."""
    straddled = stakes.straddles or stakes.optional_straddles
    if stakes.bring_in and not game.opens_with_up_cards:
        why = message("{game} has no bring-in, since no card is up at the first bet")
    elif straddled and not (stakes.blinds or game.openers):
        why = message("a straddle needs blinds, or a game that takes a hand to open")
    elif game.in_or_out and (stakes.blinds or stakes.bring_in or stakes.button_blind or straddled):
        why = ONLY_AN_ANTE
    elif stakes.carried and not (game.carries_pots or stakes.carried.dropped):
        why = message("no pot is carried from one deal of {game} to the next")
    elif stakes.bomb_pot and (game.carries_pots or game.turns_to_beat):
        why = message("{game} has no bomb pots, since its first round can't be skipped")
    elif stakes.bomb_pot and not game.allows_bomb_pot:
        why = message("{game} has no bomb pots, since it has only one betting round")
    elif stakes.boards > 1 and not game.allows_two_boards:
        why = message("{game} can't have two boards, as hold'em and Omaha can")
    elif stakes.seven_deuce and not game.allows_seven_deuce:
        why = message("the seven-deuce bounty is for hold'em without wild cards, not {game}")
    else:
        return
    raise PokerError(tr(why, game=game))


def _usual_forced_bets(game: Game) -> Stakes:
    own = game.stakes
    if game.forced != "blinds":
        return Stakes(ante=own.ante or 1)
    small = own.small_blind or max(1, own.big_blind // 2)
    return Stakes(blinds=(small, own.big_blind or 2 * small), ante=own.ante)


def _plain_bet(stakes: Stakes) -> int:
    return stakes.blinds[-1] if stakes.blinds else 2 * stakes.ante
