"""Walking through a game's steps, from one decision to the next. `Hand` is built on this."""

from abc import ABC, abstractmethod

from pokernight.cards import Cards, all_known
from pokernight.engine import after_the_pots, carried_pots, choices, openers, questions
from pokernight.engine.actions import Legal
from pokernight.engine.betting import Betting
from pokernight.engine.dealer import Dealer
from pokernight.engine.events import Answered, Event, LogEntry, PaidOutside, Question, ShowedOpeners
from pokernight.engine.first_to_act import open_round
from pokernight.engine.forced_bets import Post
from pokernight.engine.showdown import settle
from pokernight.engine.turning import Turner, turn_on
from pokernight.rules.game import Game
from pokernight.rules.setup import Setup
from pokernight.rules.stakes import CarriedPot, Stakes, bets_before_turning, pair_needed
from pokernight.rules.steps import OUT, Bet, Board, Choice, Deal, Declaration

_NO_TURN = Legal()


class StepRunner(ABC):
    game: Game
    stakes: Stakes
    button: int
    posts: tuple[Post, ...]
    _setup: Setup
    _betting: Betting
    _dealer: Dealer
    _log: list[LogEntry]

    def __init__(self) -> None:
        #: The seats with a decision to make: several while choosing cards, none when it is over.
        self.to_act: tuple[int, ...] = ()
        #: What `to_act` are being asked, if it is not a step of the game.
        self.question: Question | None = None
        #: Once the hand is over, any pot that it leaves. Deal the next with `Stakes(carried=...)`.
        self.carried: CarriedPot | None = None

        self._at = -1  # in the game's steps
        self._choice: Choice | None = None
        self._turn = _NO_TURN  # of the seat to act in a betting round
        self._mucked: tuple[int, ...] = ()
        self._outside: tuple[int, ...] = ()
        self._may_run_twice = False  # until they have been asked
        self._runs_from: tuple[int, Dealer] | None = None  # the step and the cards, if run again
        self._turner: Turner | None = None  # while unseen cards are being turned
        self._openers: tuple[Cards, ...] = ()  # each seat's, if the first bet needed them

    @abstractmethod
    def all_events(self) -> tuple[Event, ...]: ...

    def _advance(self) -> None:
        """Play steps until somebody has a decision, or the hand is over."""
        steps, betting, dealer = self.game.steps, self._betting, self._dealer
        if betting.may_open is not None and self._nobody_opened():
            return
        while len(betting.live) > 1:
            if dealer.to_pay and self._ask_to_pay():
                return
            if self._turner:
                self._turner = turner = turn_on(betting, dealer, self._turner)
                if turner and turner.leads:
                    self._open_round_for(turner.seat)
                    return
                continue
            if self._at + 1 == len(steps):
                break
            if len(betting.able) < 2 and self._at >= self._setup.hidden_until:
                self._begin_runout()
                if self.question:
                    return
            self._at += 1
            step = steps[self._at]
            if type(step) is Bet:
                if step.turns_to_beat:
                    self._turner = Turner(self.button, done=True)
                    if not bets_before_turning(self.game, self.stakes, self._at):
                        continue
                self._open_round(step)
                return
            if type(step) is Deal:
                dealer.deal(step, betting.live)
            elif type(step) is Board:
                dealer.turn(step)
            elif isinstance(step, Choice):
                self._choice = step
                self._ask(choices.first_to_choose(dealer, step, betting))
                return
        self._finish()

    def _finish(self) -> None:
        betting, dealer = self._betting, self._dealer
        self.to_act = ()
        settle(self._setup, betting, dealer, self._mucked)
        if self._runs_from and dealer.run + 1 < dealer.runs:
            self._at, start = self._runs_from
            dealer.run_again(start)
            self._advance()
            return
        if self._openers and self.game.show_openers and betting.live == [betting.first_bettor]:
            seat = betting.live[0]
            self._log.append(ShowedOpeners(seat, self._openers[seat]))
        if self.game.losers_match:
            self.carried = carried_pots.match_the_pot(self.game, betting, self.all_events())
        if self.stakes.seven_deuce:
            after_the_pots.pay_seven_deuce(betting, dealer, self.all_events())
        elif self._outside:
            after_the_pots.pay_outside(betting, (PaidOutside(*e) for e in enumerate(self._outside)))

    def _open_round(self, step: Bet) -> None:
        betting, first = self._betting, self._at == self._setup.first_bet
        open_round(betting, self._dealer, step, first)
        # A forced bet has opened the betting already.
        if first and self.game.openers and not betting.level and betting.waiting:
            self._openers = tuple(map(self._openers_of, range(self._setup.players)))
            betting.require_openers(tuple(s for s, cards in enumerate(self._openers) if cards))
        self._next_turn()

    def _open_round_for(self, leader: int) -> None:
        """As `_open_round`, for a player who has just turned the best hand showing."""
        step = self.game.steps[self._at]
        self._betting.open_round(leader, isinstance(step, Bet) and step.size == "big")
        self._next_turn()

    def _openers_of(self, seat: int) -> Cards:
        dealer = self._dealer
        if not all_known(dealer.held[seat] + dealer.board):
            return dealer.recorded_openers
        own = dealer.held[seat], dealer.down(seat), dealer.board, dealer.wild
        return openers.openers_in(self._setup, pair_needed(self.game, self.stakes), *own)

    def _nobody_opened(self) -> bool:
        """If so the pot stays, unless that would put a player who is all in out of the game."""
        betting = self._betting
        betting.may_open = None
        if betting.first_bettor is not None:
            return False
        self._openers = ()
        if not 1 < len(betting.live) == len(betting.able):
            return False
        self.to_act, self.carried = (), carried_pots.leave_the_pot(betting, unopened=True)
        return True

    def _next_turn(self) -> None:
        """Ask the next player to bet. If there is none, close the round and go on."""
        betting = self._betting
        if betting.waiting:
            self.to_act, self._turn = (betting.waiting[0],), betting.legal()
        else:
            betting.close_round()
            self._advance()

    def _ask(self, choosing: tuple[int, ...]) -> None:
        """Wait for those who have yet to choose, or go on if there are none."""
        self.to_act = choosing
        if choosing:
            return
        step, self._choice = self._choice, None
        if not (isinstance(step, Declaration) and step.in_or_out) or self._anybody_in():
            self._advance()

    def _anybody_in(self) -> bool:
        """Drop those who said that they are out. If all did, the pot stays."""
        betting, dealer = self._betting, self._dealer
        out = [seat for seat in betting.live if dealer.said.pop(seat, "") == OUT]
        if out == betting.live:
            self.carried = carried_pots.leave_the_pot(betting, unopened=False)
            return False
        for seat in out:
            betting.drop(seat, "out")
        if betting.left_alone is None:
            betting.return_unmatched()
        return True

    def _begin_runout(self) -> None:
        """No decision is left, so turn the hands up and find out how often to deal the rest."""
        betting, dealer = self._betting, self._dealer
        if not dealer.tabled:
            dealer.table([s for s in betting.live_from(betting.leader) if s not in self._mucked])
        if self._may_run_twice:
            self._may_run_twice = False
            if questions.can_run_twice(dealer, self.game.steps[self._at + 1 :], len(betting.live)):
                self._put_question("run twice", sorted(betting.live))
        elif not self._runs_from:
            dealer.runs = dealer.runs if self.stakes.run_twice else dealer.runs_from_here()
            self._runs_from = (self._at, dealer.copy([])) if dealer.runs > 1 else None

    def _offer_straddle(self) -> None:
        if straddle := questions.straddle_on_offer(self.posts, self._betting, self.button):
            self._put_question("straddle", [straddle.seat], straddle.amount)
        else:
            self._advance()

    def _ask_to_pay(self) -> bool:
        """Whether the next card that has a price must be paid for, or its player be out."""
        betting, dealer = self._betting, self._dealer
        while dealer.to_pay:
            seat, dealer.to_pay = dealer.to_pay[0], dealer.to_pay[1:]
            if price := betting.card_price(seat, self.game.price, self.game.match_cap):
                self._put_question("pay", [seat], price)
                return True
        return False

    def _put_question(self, question: Question, seats: list[int], price: int | None = None) -> None:
        self.question, self.to_act = question, (*seats,)
        self._turn = questions.asking(question, price)

    def _answer(self, seat: int, question: Question, yes: bool) -> None:
        """It takes a yes from all who are asked, so one no ends a question."""
        self._log.append(Answered(seat, question, yes))
        self.to_act = tuple(other for other in self.to_act if yes and other != seat)
        if self.to_act:
            return
        self.question, price = None, self._turn.price or 0
        if question == "run twice":
            self._dealer.runs = 2 if yes else 1
        elif yes and question == "straddle":
            self.posts += (Post(seat, "straddle", price),)
            self._betting.post_one(self.posts[-1])
            self._offer_straddle()
            return
        elif yes:
            self._betting.post_one(Post(seat, "card price", price))
        elif question == "pay":
            self._betting.drop(seat, "unpaid")
        self._advance()
