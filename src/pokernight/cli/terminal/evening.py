"""A table played in the terminal, from the draw for the deal to the final standings."""

import time
from collections.abc import Callable

from pokernight.bots import HouseBot
from pokernight.cards import RANK_PLURALS, TEN, parse_rank, rank_index
from pokernight.cli.rules import show_rules
from pokernight.cli.screen import Screen, columns
from pokernight.cli.terminal import replies
from pokernight.cli.terminal.felt import Felt
from pokernight.cli.terminal.keyboard import Answer, Keyboard, Leave
from pokernight.engine.hand import Hand
from pokernight.errors import PokerError, quoted
from pokernight.rules.english import rules_in_english
from pokernight.table import CashGame, Table, Tournament
from pokernight.table.commentary import Commentator, money
from pokernight.table.news import Busted, LevelRose
from pokernight.words import counted, ordinal

_BETWEEN_HANDS = 1.5  # seconds, when nobody is asked to press Enter
_KEYS = [
    "f folds, c checks or calls, r 600 (or just 600) bets or raises to $600 in all.",
    "p bets the pot, a goes all in, and Enter checks when that is free.",
    "Choose cards by number (1 2 3) or by name (As 10h). ? shows this, and q leaves.",
]


class Evening:
    """The seat without a bot, if there is one, is the person's."""

    def __init__(self, table: Table, bots: dict[int, HouseBot], *, pauses: bool) -> None:
        self.table = table
        self.bots = bots
        self.you = next((seat for seat in table.players if seat not in bots), None)
        self.screen = Screen()
        self.keyboard = Keyboard(self.screen)
        self.voice = Commentator({s: p.name for s, p in table.players.items()}, self.you)
        self.pauses = pauses and self.screen.console.is_terminal
        self._buy_in = table.players[0].stack
        self._started = time.monotonic()

    def play(self, hands: int | None) -> None:
        try:
            self._welcome()
            while not self.table.over and self.table.hands_played != hands:
                if self.table.hands_played:
                    self._between_hands()
                self._play_hand()
                self._settle(last=self.table.hands_played + 1 == hands)
        except (Leave, KeyboardInterrupt):
            self.screen.say()
            called_off = " The hand in play is called off." * (self.table.hand is not None)
            self.screen.say(f"You leave the table.{called_off}")
        self._standings()

    def _welcome(self) -> None:
        table, say = self.table, self.screen.say
        kind = "tournament" if isinstance(table, Tournament) else "cash game"
        say(f"{table.game}: a {table.stakes.limit} {kind}, {money(self._buy_in)} each.", "bold")
        if table.game.summary:
            say(table.game.summary)
        if isinstance(table, Tournament):
            levels = table.levels
            every = counted(levels.hands, "hand") if levels.hands else f"{levels.minutes:g} minutes"
            say(f"The stakes rise every {every.removeprefix('one ')}; the last player left wins.")
        if self.you is not None:
            say("Type ? at any turn for the rules and the keys, or q to leave.", "cyan")
        drawn = ", ".join(f"{self.voice.name(s)} {card.pretty}" for s, card in table.draw.items())
        say(f"High card deals first: {drawn}.")

    def _play_hand(self) -> None:
        table = self.table
        deals = self.voice.does(table.dealer, "deal")
        self.screen.heading(f"Hand {table.hands_played + 1} · {table.stakes} · {deals}")
        hand = self._deal()
        seats = table.dealt_in
        you = seats.index(self.you) if self.you in seats else None
        names = {at: table.players[seat].name for at, seat in enumerate(seats)}
        felt = Felt(self.screen, Commentator(names, you), self.pauses)
        felt.catch_up(hand.view(you))
        while not hand.over:
            at = hand.to_act[0]
            if at == you:
                self._your_turn(hand, at, felt)
            else:
                hand.act(at, self.bots[seats[at]](hand.view(at)))
            felt.catch_up(hand.view(you))

    def _deal(self) -> Hand:
        table, dealer = self.table, self.table.dealer
        if not (choices := table.wild_choices):
            return table.deal()
        if dealer == self.you:
            menu = f"Name the wild rank: {' '.join(map(rank_index, choices))} (Enter for tens)"
            hand = self._ask([menu], lambda reply: table.deal(wild=parse_rank(reply or TEN)))
        else:
            hand = table.deal(wild=self.bots[dealer].name_wild(choices))
        wild = RANK_PLURALS[hand.game.wild_ranks[0]]
        self.screen.say(f"{self.voice.does(dealer, 'name')} {wild} wild.", "bold", indent=2)
        return hand

    def _your_turn(self, hand: Hand, seat: int, felt: Felt) -> None:
        view = hand.view(seat)
        legal = view.legal
        assert legal is not None
        felt.draw(view)
        if legal.choose is None:
            menu = [replies.betting_menu(view, legal)]
            self._ask(menu, lambda reply: hand.act(seat, replies.read_bet(reply, view, legal)))
        else:
            menu = replies.choosing_menu(view, legal, felt.voice)
            self._ask(menu, lambda reply: hand.act(seat, replies.read_choice(reply, legal)))

    def _settle(self, last: bool) -> None:
        table = self.table
        minutes = (time.monotonic() - self._started) / 60
        news = table.settle(minutes) if isinstance(table, Tournament) else table.settle()
        for item in news:
            if not (last and isinstance(item, LevelRose)):
                self.screen.say(self.voice.news(item), "bold yellow")
        if last:
            return
        for seat in [item.seat for item in news if isinstance(item, Busted)]:
            if isinstance(table, CashGame):
                self._rebuy(table, seat)
            elif seat == self.you and not table.over and self.keyboard.interactive:
                self._agree("Watch the rest of the tournament?")

    def _rebuy(self, table: CashGame, seat: int) -> None:
        if seat == self.you and self.keyboard.interactive:
            self._agree(f"Buy in again for {money(self._buy_in)}?")
        table.buy(seat, self._buy_in)
        self.screen.say(f"{self.voice.does(seat, 'buy')} in again for {money(self._buy_in)}.")

    def _between_hands(self) -> None:
        table = self.table
        stacks = (f"{self.voice.name(s)} {money(table.players[s].stack)}" for s in table.playing)
        self.screen.say(" · ".join(stacks), "dim")
        # Piped input holds moves only, so nothing else may use up a line of it.
        if self.pauses and self.you in table.playing and self.keyboard.interactive:
            self._ask(["Enter deals the next hand."], lambda reply: None)
        elif self.pauses:
            time.sleep(_BETWEEN_HANDS)

    def _agree(self, question: str) -> None:
        def read(reply: str) -> None:
            if reply.lower() in ("n", "no"):
                raise Leave
            if reply.lower() not in ("", "y", "yes"):
                raise PokerError(f"answer y or n, not {quoted(reply)}")

        self._ask([f"{question} [Y]es  [n]o"], read)

    def _ask(self, menu: list[str], read: Callable[[str], Answer]) -> Answer:
        return self.keyboard.ask(menu, read, self._explain)

    def _explain(self) -> None:
        table = self.table
        game = table.hand.game if table.hand else table.game
        players = len(table.playing) if not table.over else None
        sections = rules_in_english(game, players, table.stakes)
        self.screen.say()
        show_rules(self.screen, game, sections | {"Keys": _KEYS})
        self.screen.say()

    def _standings(self) -> None:
        table = self.table
        places = table.places if isinstance(table, Tournament) else {}
        order = sorted(table.players, key=lambda s: (-table.players[s].net, places.get(s, 0)))
        rows = []
        for seat in order:
            player = table.players[seat]
            net = f"{'-' if player.net < 0 else '+'}{money(abs(player.net))}"
            result = net if isinstance(table, CashGame) else ""
            result = ordinal(places[seat]) if seat in places else result
            rows.append([self.voice.name(seat), money(player.stack), result])
        self.screen.heading(f"After {counted(table.hands_played, 'hand')}")
        for line in columns(rows, right=(1,)):
            self.screen.say(line, indent=2)
