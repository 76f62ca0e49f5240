"""What tournaments and cash games share: seats, dealing a hand, and taking its result."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import ACE, RANK_PLURALS, CardsLike
from pokernight.engine.hand import Hand
from pokernight.engine.posts import usual_posts
from pokernight.errors import PokerError, quoted, several, whole
from pokernight.games import GameLike, as_game
from pokernight.rules.game import Game
from pokernight.rules.reader import with_options
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import Stakes, stakes_for
from pokernight.table.button import Positions, draw_for_deal, first_positions, next_positions
from pokernight.table.news import Busted, News

USUAL_STACK = 10_000
USUAL_UNIT = 100  # the small blind, or the ante
LONGEST_NAME = 24


class Player(Struct):
    """`stack` is as it stood after the last hand; `bought` is every chip they were given."""

    name: str
    stack: int
    bought: int

    @property
    def net(self) -> int:
        return self.stack - self.bought


class Table:
    """Call `deal`, play the hand out, call `settle`, and go again.

    A hand holds only the players with chips, so its seats are not the table's: `dealt_in` gives
    the table's seat for each of the hand's.
    """

    def __init__(
        self,
        game: GameLike,
        names: Iterable[str],
        *,
        stack: int | Iterable[int] = USUAL_STACK,
        stakes: Stakes | None = None,
        seed: int | None = None,
    ) -> None:
        self.game = as_game(game)
        self.stakes = stakes_for(self.game, stakes, USUAL_UNIT)
        names = several(names, "names", "['Ada', 'Bruno']")
        stacks = tuple(stack) if isinstance(stack, Iterable) else (stack,) * len(names)
        if len(stacks) != len(names):
            raise PokerError(f"there are {len(names)} names, so give one stack or {len(names)}")
        # Refuse now what would stop the first hand.
        setup_for(self.game, len(names))
        usual_posts(self.stakes, len(names), 0)
        self.players: dict[int, Player] = {}
        #: Those who have left a cash game, with the chips they took.
        self.departed: list[Player] = []
        for seat, name in enumerate(names):
            self._seat(seat, name, stacks[seat])

        self.hand: Hand | None = None
        self.hands_played = 0
        self.dealt_in: tuple[int, ...] = ()
        self._seed = None if seed is None else whole(seed, "a seed")
        #: The card that each seat drew for the first deal, which the highest takes.
        self.draw, self._first_dealer = draw_for_deal(self.playing, self._seed_for(0))
        self._last: Positions | None = None

    @property
    def playing(self) -> list[int]:
        """The seats with chips."""
        return sorted(seat for seat, player in self.players.items() if player.stack)

    @property
    def over(self) -> bool:
        """Whether too few have chips for another hand."""
        return len(self.playing) < 2

    @property
    def dealer(self) -> int:
        """The seat that deals the hand in play, or else the next one."""
        return self._positions().dealer

    @property
    def wild_choices(self) -> tuple[int, ...]:
        """The ranks that the next dealer may name as wild; empty if they aren't asked.

        A dealer is also asked once the deck has shrunk past all the game's own wild ranks.
        """
        lowest = self.game.lowest_rank(len(self.playing))
        if self.game.dealer_calls_wild or max(self.game.wild_ranks, default=ACE) < lowest:
            return tuple(range(lowest, ACE + 1))
        return ()

    def deal(self, *, wild: int | str | None = None, deck: CardsLike | None = None) -> Hand:
        """Start the next hand. `wild` is the dealer's call: tens unless named."""
        self._between_hands("deal")
        seats, positions = self.playing, self._positions()
        if self.over:
            raise PokerError("a hand needs two players with chips")
        stakes = replace(
            self.stakes,
            blinds=self.stakes.blinds[positions.dead_small_blind :],
            straddles=self.stakes.straddles[: len(seats) - 2],
        )
        game = self._game_with(wild)
        seed = self._seed_for(self.hands_played + 1)
        stacks = [self.players[seat].stack for seat in seats]
        button = seats.index(positions.dealer)
        self.hand = Hand(game, stacks, stakes, button=button, seed=seed, deck=deck)
        self.dealt_in = tuple(seats)
        self._last = positions
        return self.hand

    def settle(self) -> list[News]:
        """Take the finished hand's result, and say what follows from it."""
        if self.hand is None or not self.hand.over:
            raise PokerError("there is no finished hand to settle")
        hand, self.hand = self.hand, None
        self.hands_played += 1
        busted = {}
        for seat, stack in zip(self.dealt_in, hand.stacks, strict=True):
            if not stack:
                busted[seat] = self.players[seat].stack
            self.players[seat].stack = stack
        return self._bust(busted)

    def _bust(self, starting_stacks: dict[int, int]) -> list[News]:
        return [Busted(seat) for seat in starting_stacks]

    def _positions(self) -> Positions:
        if self._last and (self.hand or self.over):
            return self._last
        blinds = len(self.stakes.blinds)
        if self._last:
            return next_positions(self.playing, self._last, blinds)
        return first_positions(self.playing or [0], self._first_dealer, blinds)

    def _game_with(self, call: int | str | None) -> Game:
        if self.wild_choices:
            # A rank may come as its number, which for a picture card isn't its text.
            named = RANK_PLURALS.get(call, call) if isinstance(call, int) else call
            game = with_options(self.game, {"wild": "T" if named is None else named})
            if len(game.wild_ranks) != 1 or game.dealer_calls_wild:
                raise PokerError(f"the dealer names one wild rank, not {quoted(call)}")
            return game
        if call is not None:
            raise PokerError(f"the dealer doesn't name a wild rank in {self.game}")
        lowest = self.game.lowest_rank(len(self.playing))
        left = [RANK_PLURALS[rank] for rank in self.game.wild_ranks if rank >= lowest]
        if len(left) < len(self.game.wild_ranks):
            return with_options(self.game, {"wild": left})
        return self.game

    def _seat(self, seat: int, name: str, chips: int) -> None:
        if not isinstance(name, str) or not name.isprintable() or not name.strip():
            raise PokerError(f"a name must be printable text, not {quoted(name)}")
        if len(name) > LONGEST_NAME:
            raise PokerError(f"a name has {LONGEST_NAME} characters at most, not {len(name)}")
        if any(player.name == name for player in self.players.values()):
            raise PokerError(f"there is already a player called {name!r}")
        chips = whole(chips, "a stack", 1)
        self.players[seat] = Player(name, stack=chips, bought=chips)

    def _between_hands(self, what: str) -> None:
        if self.hand is not None:
            raise PokerError(f"can't {what} until the hand in play is settled")

    def _seed_for(self, hand: int) -> int | None:
        return None if self._seed is None else Random(f"{self._seed} {hand}").getrandbits(64)
