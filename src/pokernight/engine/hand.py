"""One deal in play: it takes players' actions, and gives each seat its view."""

from collections.abc import Iterable
from copy import copy

from pokernight.cards import Cards, CardsLike, parse_cards
from pokernight.engine import after_the_pots, questions
from pokernight.engine.actions import ACTIONS, Action, Fold, Legal, parse_action
from pokernight.engine.arguments import (
    checked_names,
    checked_outside,
    checked_prizes,
    checked_stacks,
)
from pokernight.engine.betting import Betting
from pokernight.engine.choices import choose, go_on_without, legal_choice
from pokernight.engine.dealer import Dealer
from pokernight.engine.deck import new_deck
from pokernight.engine.events import Event, WouldHaveCome
from pokernight.engine.forced_bets import DEAD_KINDS, Post, checked_posts, checked_seat, usual_posts
from pokernight.engine.recorded_dealer import Recorded, RecordedDealer
from pokernight.engine.step_runner import StepRunner
from pokernight.engine.view import Seat, View
from pokernight.errors import IllegalAction, PokerError, several
from pokernight.games import GameLike, as_game
from pokernight.rules.game import MOST_PLAYERS
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import ONLY_AN_ANTE, Stakes, stakes_for
from pokernight.text.language import tr
from pokernight.text.refusals import Refusal

_SEAT_NAMES = tuple(f"seat {seat}" for seat in range(MOST_PLAYERS))


class Hand(StepRunner):
    """One deal of any game. Seats count from 0, clockwise; the button is the last unless given.

    The deck is shuffled with the operating system's randomness unless there is a `seed`, and
    `deck` puts cards on top in dealing order. For hands from records, `deck` may hold unknown
    cards (`??`), `posts` replaces the forced bets of `stakes`, `mucked` lists in order those who
    gave up their hands at the showdown, and `outside` is what each seat gets or pays apart from
    the pot. `names` are passed on to each view, and so are a tournament's `prizes`, from first
    place, for as many places as there are seats.
    """

    def __init__(
        self,
        game: GameLike,
        stacks: Iterable[int],
        stakes: Stakes | None = None,
        *,
        button: int | None = None,
        seed: int | None = None,
        deck: CardsLike | Recorded | None = None,
        posts: Iterable[Post] | None = None,
        mucked: Iterable[int] | None = None,
        names: Iterable[str] | None = None,
        prizes: Iterable[int] = (),
        outside: Iterable[int] = (),
    ) -> None:
        super().__init__()
        self.game = as_game(game)
        self.starting_stacks = checked_stacks(stacks)
        players = len(self.starting_stacks)
        self._setup = setup = setup_for(self.game, players)
        self.stakes = stakes_for(self.game, stakes)
        self.button = players - 1 if button is None else checked_seat(button, players)
        self.names = _SEAT_NAMES[:players] if names is None else checked_names(names, players)
        self.prizes = checked_prizes(prizes)[:players]
        if mucked is not None:
            seats = several(mucked, "mucked", "[0, 2]")
            self._mucked = tuple(checked_seat(seat, players) for seat in seats)
        if outside:
            self._outside = checked_outside(outside, players)
        if (boards := self.stakes.boards) > 1 and not self.game.serves(players, boards):
            raise PokerError(
                tr("the deck is too small for {players} players and two boards", players=players)
            )

        self._log = []
        self._seen: dict[int | None, tuple[Event, ...]] = {}  # the log so far, by who asked
        if isinstance(deck, Recorded):
            self._dealer = RecordedDealer(deck, setup, self._log, boards)
        else:
            self._dealer = Dealer(new_deck(setup, deck, seed), setup, self._log, boards)
        order = list(setup.from_the_left_of[self.button])
        flat = self.game.min_raise == "big-blind"
        self._betting = Betting(list(self.starting_stacks), order, self.stakes, flat, self._log)
        if posts is None:
            self.posts = usual_posts(self.stakes, players, self.button)
        else:
            self.posts = checked_posts(posts, players)
            if self.game.in_or_out and any(post.kind not in DEAD_KINDS for post in self.posts):
                raise PokerError(tr(ONLY_AN_ANTE, game=self.game))
        self._betting.post(self.posts)

        self._may_run_twice = self.stakes.run_twice
        if self.stakes.optional_straddles:
            self._offer_straddle()
        else:
            self._advance()

    @staticmethod
    def from_view(view: View, seed: int | None = None) -> "Hand":
        """A hand that gives this view, with the cards that its seat hasn't seen dealt at random."""
        from pokernight.engine.from_view import hand_from_view  # which imports this module

        return hand_from_view(view, seed)

    @property
    def over(self) -> bool:
        return not self.to_act

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has behind; once the hand is over, with their winnings."""
        return tuple(self._betting.stacks)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """What each seat has won or lost so far."""
        return tuple(
            now - then for now, then in zip(self.stacks, self.starting_stacks, strict=True)
        )

    @property
    def pot(self) -> int:
        """Every chip put in and not yet paid out, this round's bets too."""
        return self._betting.pot

    @property
    def board(self) -> Cards:
        return self._dealer.board

    @property
    def boards(self) -> tuple[Cards, ...]:
        """`board`, and the second one if the stakes have two."""
        return self._dealer.boards

    @property
    def deck(self) -> Cards:
        """The whole deck in dealing order, with which the hand can be dealt again."""
        return self._dealer.deck.cards

    @property
    def dealt(self) -> tuple[int, ...]:
        """How many cards each seat has been dealt, draws included."""
        return tuple(self._dealer.given)

    def legal(self, seat: int) -> Legal | None:
        """What this seat may do, or None if it isn't being asked."""
        if type(seat) is not int or seat not in self.to_act:
            seat = checked_seat(seat, self._setup.players)
            if seat not in self.to_act:
                return None
        if self._choice:
            return legal_choice(self._dealer, self._choice, seat, self._betting)
        return self._turn

    def act(self, seat: int, action: Action | str) -> None:
        """Play an action and run on to the next decision. A refused action changes nothing."""
        if type(seat) is not int or seat not in self.to_act:
            seat = self._checked_turn(seat)
        if not isinstance(action, ACTIONS):
            action = parse_action(action)
        if self._choice:
            self._ask(choose(self._dealer, self._choice, seat, action, self._betting))
        elif self.question:
            self._answer(seat, self.question, questions.is_yes(seat, action))
        else:
            self._betting.act(action, self._turn)
            self._next_turn()

    def leave(self, seat: int) -> None:
        """Fold a seat at any step, in turn or out of it, as when a player walks away."""
        seat = checked_seat(seat, self._setup.players)
        betting, dealer = self._betting, self._dealer
        if self.over or (seat in self.to_act and not self._choice):
            self.act(seat, Fold())
            return
        if self.question:
            raise IllegalAction(seat, Refusal("must answer", "fold"))
        if seat not in betting.able:
            raise IllegalAction(seat, Refusal("nothing to fold"))
        if self._choice:
            live = betting.live[:]
            betting.leave_between_rounds(seat)
            self._ask(go_on_without(dealer, self._choice, seat, self.to_act, live))
        else:
            betting.leave(seat)
            self._next_turn()

    def show(self, seat: int, cards: CardsLike = "") -> None:
        """Turn up all of a seat's cards, or only these, once the hand is over."""
        seat = checked_seat(seat, self._setup.players)
        if not self.over:
            raise IllegalAction(seat, Refusal("show too soon"))
        after_the_pots.show(self._dealer, seat, parse_cards(cards))

    @property
    def can_rabbit_hunt(self) -> bool:
        return bool(self._undealt())

    def rabbit_hunt(self) -> None:
        """Show everyone the cards that would have come if the last player to fold had called."""
        if not (undealt := self._undealt()):
            why = "there are none to show" if self.over else "the hand isn't over"
            raise PokerError(f"can't show the cards that would have come: {why}")
        self._log += undealt

    def events(self, seat: int | None = None) -> tuple[Event, ...]:
        """What has happened so far, as this seat saw it, or as a spectator did."""
        if seat is not None:
            seat = checked_seat(seat, self._setup.players)
        seen = self._seen.get(seat, ())
        if new := self._log[len(seen) :]:
            if not self.to_act:  # the showdown's entries are the same for all, so are built once
                new = [e if isinstance(e, Event) else e.seen_by(None) for e in new]
                self._log[len(seen) :] = new
            seen = self._seen[seat] = (*seen, *[entry.seen_by(seat) for entry in new])
        return seen

    def all_events(self) -> tuple[Event, ...]:
        """What has happened so far, with every hidden card: for records, never for a player."""
        return tuple([e if isinstance(e, Event) else e.seen_by(None) for e in self._log])

    def view(self, seat: int | None = None) -> View:
        """Everything that this seat, or a spectator, may know."""
        if seat is not None:
            seat = checked_seat(seat, self._setup.players)
        betting, dealer = self._betting, self._dealer
        seats = [
            Seat(
                stack=betting.stacks[at],
                bet=betting.bets[at],
                paid=betting.paid[at],
                folded=at not in betting.live,
                up=up,
                hidden=len(dealer.held[at]) - len(up) + len(dealer.unseen[at]),
            )
            for at, up in enumerate(dealer.up)
        ]
        return View(
            game=self.game,
            stakes=self.stakes,
            seat=seat,
            button=self.button,
            posts=self.posts,
            cards=() if seat is None else dealer.held[seat],
            down=() if seat is None else dealer.down(seat),
            wild=dealer.wild,
            chosen=() if seat is None else dealer.chosen.get(seat, ()),
            boards=dealer.boards,
            seats=tuple(seats),
            names=self.names,
            pot=betting.pot,
            step_number=self._at,
            to_act=self.to_act,
            legal=None if seat is None else self.legal(seat),
            events=self.events(seat),
            prizes=self.prizes,
            question=self.question,
        )

    def copy(self) -> "Hand":
        """A hand that plays on independently, with the same cards to come."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._log, twin._seen = copy(self._log), copy(self._seen)
        twin._betting = self._betting.copy(twin._log)
        twin._dealer = self._dealer.copy(twin._log)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Hand":
        return self.copy()

    def __repr__(self) -> str:
        state = "over" if self.over else f"pot {self.pot}, to act {self.to_act}"
        return f"<Hand of {self.game.name}: {state}>"

    def _undealt(self) -> list[WouldHaveCome]:
        betting, dealer = self._betting, self._dealer
        if len(betting.live) > 1 or any(type(entry) is WouldHaveCome for entry in self._log):
            return []
        last_two = sorted([*betting.live, dealer.folded[-1]], key=lambda s: (s <= self.button, s))
        return [*after_the_pots.would_have_come(dealer, self.game.steps[self._at + 1 :], last_two)]

    def _checked_turn(self, seat: int) -> int:
        seat = checked_seat(seat, self._setup.players)
        if seat in self.to_act:
            return seat
        if self.over:
            raise IllegalAction(seat, Refusal("hand is over"))
        raise IllegalAction(seat, Refusal("out of turn", seats=self.to_act))
