"""A hosted night: its people, its tables and its news."""

from collections.abc import Mapping

from pokernight.engine.hand import Hand
from pokernight.history.record import Record
from pokernight.room.session.config import TableConfig
from pokernight.room.session.dealt_table import DealtTable, dealt_again
from pokernight.room.session.phrases import NewsText, Words, phrase
from pokernight.room.session.real_roster import RealRoster
from pokernight.room.session.roster import CashRoster, Roster
from pokernight.room.session.state import Note, Person, SessionState, TableState, decode, encode
from pokernight.room.session.tournament_roster import TournamentRoster
from pokernight.table import CashGame, Director, Player
from pokernight.table.news import (
    BountyWon,
    Busted,
    Champion,
    DealAgreed,
    LevelRose,
    News,
    PotShared,
)
from pokernight.table.tournament.levels import level_stakes
from pokernight.table.tournament.terms import sells_entries

TO_REBUY = 60  # seconds for which someone who goes out has their seat kept


class Session:
    """Whoever changes a session must store it, and then clear `new_notes` and `finished`."""

    def __init__(
        self, config: TableConfig, state: SessionState, dealt: Mapping[int, Hand] = {}
    ) -> None:
        """Each table's hand is played again from its moves, unless it is among those `dealt`."""
        self.config = config
        self.state = state
        self.new_notes: list[Note] = []
        self.finished: Record | None = None
        #: The people with no page open, as far as the live table has said.
        self.offline: set[int] = set()
        #: Likewise, the numbers of the tables that some page shows.
        self.watched: set[int] = set()
        hands = {n: dealt.get(n) or dealt_again(t.hand) for n, t in state.tables.items() if t.hand}
        in_play = {n: hand for n, hand in hands.items() if hand and not hand.over}
        for number, table in state.tables.items():
            if table.hand and not hands[number]:
                self._drop_hand(number, table)
        self.roster: Roster
        if state.real:
            self.roster = RealRoster(state, state.real)
        elif state.director:
            self.roster = TournamentRoster(config, state, state.director, in_play)
        else:
            self.roster = CashRoster(config, state, in_play)
        #: By number. A night with real cards has none.
        self.tables = {
            number: DealtTable(number, table, hands.get(number), self.roster, state.people)
            for number, table in state.tables.items()
        }
        self.follow_up()

    def _drop_hand(self, number: int, table: TableState) -> None:
        if table.hand and not table.hand.payoffs:
            self.announce(
                phrase("The hand in play is called off: this release plays it differently.")
            )
            self.state.hands_dealt -= table.hand.number == self.state.hands_dealt > 1
            if self.state.director:
                self.state.director.hand_called_off(number)
        table.hand = None

    def save(self) -> SessionState:
        self.roster.save()
        return self.state

    def copy(self) -> "Session":
        hands = {number: table.hand.copy() for number, table in self.tables.items() if table.hand}
        copy = Session(self.config, decode(encode(self.save()), SessionState), hands)
        copy.offline, copy.watched = self.offline, self.watched
        return copy

    def see_online(self, online: set[int]) -> None:
        self.offline = {person.id for person in self.state.people} - online

    @property
    def director(self) -> Director | None:
        return self.state.director

    @property
    def cash_game(self) -> CashGame | None:
        return self.roster.game if isinstance(self.roster, CashRoster) else None

    @property
    def ledger(self) -> dict[str, int]:
        return {account.name: account.net for account in self.roster.accounts}

    @property
    def in_play(self) -> bool:
        """At any table."""
        return any(table.in_play for table in self.tables.values())

    @property
    def running(self) -> bool:
        return self.state.started and not self.state.paused and not self.state.over

    @property
    def status(self) -> str:
        """As a page's script knows it."""
        begun = "playing" if self.state.started else "gathering"
        return "over" if self.state.over else "paused" if self.state.paused else begun

    @property
    def counts_time(self) -> bool:
        """Whether the seconds that pass are `seconds_played`, as they are in a hand or a break."""
        if not self.running:
            return False
        dealing = any(table.hand for table in self.tables.values())
        return dealing or bool(self.tables and self.director and self.director.on_break)

    @property
    def break_left(self) -> float | None:
        """The seconds that a break had left when the session was last changed."""
        director = self.director
        if not (director and director.on_break) or director.over or self.state.over:
            return None
        return self.seconds_left()

    def seconds_left(self, since: float = 0) -> float | None:
        """Of a level or break that ends by the clock, `since` seconds after the last change."""
        director = self.director
        if not (director and director.period.minutes) or (left := director.time_left) is None:
            return None
        return max(0, 60 * (director.minutes + left) - self.state.seconds_played - since)

    def end_break(self) -> None:
        self.state.seconds_played += self.break_left or 0

    def is_host(self, browser: str, has_key: bool) -> bool:
        return has_key or (bool(browser) and browser == self.state.host)

    def person_at(self, browser: str) -> Person | None:
        for person in self.state.people if browser else ():
            if person.browser == browser:
                return person
        return None

    def person_called(self, name: str) -> Person:
        return next(person for person in self.state.people if person.name == name)

    def claimant(self, name: str) -> Person:
        """Whoever played for this name's claim to a carried pot, which may be a bot before them."""
        person = self.person_called(name)
        return person if person.took_over is None else self.state.people[person.took_over]

    def player(self, person: Person) -> Player | None:
        return self.roster.player(person.name)

    def seated(self) -> list[tuple[Person, Player]]:
        """Those who have a seat at any table, with chips or without."""
        named = {person.name: person for person in self.state.people}
        return [(named[player.name], player) for player in self.roster.players]

    def table_of(self, person: Person | None) -> DealtTable | None:
        """Someone who is moved stays at their old table until its hand is cleared away."""
        if person is None:
            return None
        for table in self.tables.values():
            if table.seat_in_hand(person) is not None:
                return table
        chair = self.roster.chair(person.name)
        return self.tables.get(chair.table) if chair else None

    def table_with(self, hand: int) -> DealtTable | None:
        """The one that has the hand of this number on its felt."""
        dealt = ((table, table.state.hand) for table in self.tables.values())
        return next((table for table, one in dealt if one and one.number == hand), None)

    def has_cards(self, person: Person) -> bool:
        """Whether they are in a hand on any felt, even one that is over."""
        return any(table.seat_in_hand(person) is not None for table in self.tables.values())

    def is_playing(self, person: Person) -> bool:
        """Whether they were dealt into a hand that is still in play."""
        return any(t.in_play and t.seat_in_hand(person) is not None for t in self.tables.values())

    def people_with_chips(self) -> list[Person]:
        return [person for person, player in self.seated() if not person.bot and player.stack]

    def people_seated(self) -> int:
        people = {person.name for person in self.state.people if not person.bot}
        return len(people & {player.name for player in self.roster.players})

    def is_deciding(self, person: Person) -> bool:
        """Whether someone who has just gone out still has their seat, and their rebuy, kept."""
        return self.state.seconds_played < person.rebuy_until and self.is_early(levels_late=1)

    def is_early(self, levels_late: int = 0) -> bool:
        """Whether the levels for late entries, rebuys and add-ons are still on."""
        director = self.director
        if not (director and director.started):
            return True
        return sells_entries(director.terms, director.level - levels_late)

    def last_to_rebuy(self) -> list[Person]:
        """Those who have just gone out, and keep a tournament from ending until they decide."""
        director, state = self.director, self.state
        if not (director and director.over) or director.deal or state.over:
            return []
        seated = self.seated()
        if state.ending or state.skipping_to_end or any(p.leaving and s.stack for p, s in seated):
            return []
        return self.deciding()

    def deciding(self) -> list[Person]:
        """Those who are out, and still have their minute to rebuy."""
        out = (person for person, player in self.seated() if not (player.stack or person.leaving))
        return [person for person in out if self.is_deciding(person)]

    @property
    def won(self) -> bool:
        return self.director is not None and self.director.over and not self.last_to_rebuy()

    def follow_up(self) -> None:
        """Announce the roster's news, and open and close tables to match it."""
        numbers, state = self.roster.numbers, self.state
        for number in numbers:
            if number not in self.tables:
                fresh = state.tables[number] = TableState()
                self.tables[number] = DealtTable(number, fresh, None, self.roster, state.people)
        for number in self.tables.keys() - numbers:
            if not self.tables[number].hand:
                del self.tables[number], state.tables[number]
        for item in self.roster.take_news():
            if not isinstance(item, Champion):  # which may yet be undone by a rebuy
                self.tell(item)

    def tell(self, news: News) -> None:
        for name, chips in news.amounts if isinstance(news, PotShared) else ():
            taker = self.claimant(name)
            taker.pot_shares[taker.last_hand] = chips
        if isinstance(news, LevelRose):
            news = LevelRose(news.level, level_stakes(self.config.plays, news.stakes))
        name = getattr(news, "name", "")
        if isinstance(news, Busted) and self.cash_game:
            name = self.cash_game.players[news.seat].name
        is_money = isinstance(news, (BountyWon, DealAgreed))
        unit = self.config.ledger_unit if is_money else self.config.unit
        person = next((p for p in self.state.people if p.name == name), None)
        to_them = NewsText(news, unit, name, to_them=True) if person else ""
        self.announce(NewsText(news, unit, name), person, to_them)

    def close_with_winner(self) -> None:
        self.tell(Champion(self.roster.accounts[0].name))
        self.close()

    def close_by_host(self) -> None:
        self.announce(phrase("The host has ended the night."))
        self.close()

    def close(self) -> None:
        self.state.over, self.state.paused, self.state.offer = True, False, None
        for table in self.tables.values():
            table.state.calling = ()

    def announce(self, text: Words, person: Person | None = None, to_them: Words = "") -> None:
        about = person.id if person else None
        self._note(Note(self.state.notes, text, person=about, to_them=to_them))

    def tell_of(self, person: Person, to_all: str, to_them: str, **fields: Words | int) -> None:
        """Two messages, such as `{name} sits down.` and `You sit down.`"""
        fields["name"] = person.name
        self.announce(phrase(to_all, **fields), person, phrase(to_them, **fields))

    def chat(self, person: Person, text: str) -> None:
        self._note(Note(self.state.notes, text, person.name, person.id))

    def _note(self, note: Note) -> None:
        self.state.notes += 1
        self.new_notes.append(note)
