"""Making the parts of an update, from the night and from one seat's view."""

from collections.abc import Container, Sequence
from math import ceil

from msgspec.structs import replace

from pokernight.coach.loss import Loss, why_lost, with_own_reasons
from pokernight.engine.events import Event, Mucked
from pokernight.engine.pots import build_pots
from pokernight.engine.view import View
from pokernight.ranking.score import in_words
from pokernight.room.session import coaching, demo_table, eligibility, seat_requests
from pokernight.room.session.card_access import own_seat, tenures
from pokernight.room.session.commands import may_skip
from pokernight.room.session.messages import (
    ClaimScene,
    Deal,
    HandScene,
    PersonScene,
    TableScene,
    YouScene,
)
from pokernight.room.session.session import Session, dealt_again
from pokernight.room.session.state import Note, Person, StoredHand
from pokernight.rules.brief import in_three_lines, wilds_in_words
from pokernight.rules.steps import Bet
from pokernight.table import Tournament
from pokernight.table.commentary import Commentator
from pokernight.words import capital, counted


def table_scene(
    session: Session, online: set[int], trouble: str, learning: Container[int] = ()
) -> TableScene:
    state, table = session.state, session.table
    stakes = (session.hand or table).stakes
    status = "playing" if state.started else "gathering"
    people = (_person_scene(session, one, online, one.id in learning) for one in state.people)
    return TableScene(
        title=session.config.title,
        limit=capital(stakes.limit or "").replace("-", " "),
        stakes=capital(str(stakes)),
        level=table.level if isinstance(table, Tournament) else None,
        rise=_rise(session),
        tournament=session.config.tournament is not None,
        buy_in=session.config.tournament.buy_in
        if session.config.tournament
        else session.config.stack,
        status="over" if state.over else "paused" if state.paused else status,
        holdup="" if session.hand else session.holdup(),
        trouble=trouble,
        ending=state.ending,
        speed=state.speed,
        bot_level=session.config.bot_level,
        clock=state.clock,
        coach_allowed=state.coach_allowed,
        seats=table.seats,
        stack=session.config.stack,
        people=list(people),
        calling=session.to_act()[0].id if state.calling else None,
        standings=[(a.name, a.place, a.net) for a in table.accounts] if state.over else [],
        sequel=state.sequel,
        changes=state.changes,
    )


def you_scene(session: Session, me: Person | None, browser: str, is_host: bool) -> YouScene:
    claims = [
        ClaimScene(claim.code, claim.person, claim.browser == browser, claim.granted, claim.refusal)
        for claim in session.state.claims
        if claim.browser == browser or (is_host and not claim.refusal)
    ]
    return YouScene(
        id=me.id if me else None,
        host=is_host,
        no_seat=eligibility.why_no_seat(session, me),
        no_coach=coaching.why_no_coach(session, me),
        may_buy=chips
        if me and (chips := eligibility.chips_for_sale(session, me)) > me.wants_chips
        else 0,
        may_skip=me is not None and may_skip(session, me),
        takes_over=bool(me and me.wants_seat and seat_requests.would_take_over(session, me)),
        claims=claims,
    )


def deal_scene(record: StoredHand, view: View, reading: float) -> Deal:
    game = view.game
    return replace(
        demo_table.deal_scene(game, record.stacks, view.button, view.seat),
        number=record.number,
        heading=_heading(record, view.seat),
        briefing=in_three_lines(game, len(view.seats), view.stakes) if record.new_game else [],
        reading=reading,
        people=record.people,
    )


def hand_scene(view: View, before: HandScene | None = None) -> HandScene:
    """Most moves change no card, so the words of `before`, the seat's last scene, often stand."""
    same = (
        before and not view.over and (before.step, before.cards) == (view.step_number, view.cards)
    )
    before = before if same else None
    return HandScene(
        cards=view.cards,
        chosen=view.chosen,
        board=view.board,
        seats=view.seats,
        pot=view.pot,
        side_pots=_pots(view),
        step=view.step_number,
        betting=isinstance(view.step, Bet),
        to_act=view.to_act,
        holding=before.holding if before else in_words(view.scores),
        wild=demo_table.letters(view.wild),
        own_wild=before.own_wild if before else demo_table.letters(view.own_wild),
        about=before.about if before else demo_table.about(view.game, len(view.seats), view.wild),
    )


def voice_for(record: StoredHand, seat: int | None) -> Commentator:
    return Commentator(dict(enumerate(record.names)), seat)


def hand_in_words(record: StoredHand, me: Person | None) -> list[str]:
    """A finished hand's heading and log, as this person saw it."""
    seat = _seat_then(record, me)
    events: Sequence[Event] = [event.seen_by(seat) for event in record.events]
    if seat is not None and Mucked(seat) in events and (hand := dealt_again(record)):
        events = with_own_reasons(events, hand.view(seat))
    return [_heading(record, seat), *filter(None, map(voice_for(record, seat).event, events))]


def earlier_losses(records: Sequence[StoredHand], me: Person | None) -> list[tuple[int, Loss]]:
    """So that a page which has just been loaded can still ask why."""
    return [
        (record.number, loss)
        for record in records
        if (seat := _seat_then(record, me)) is not None and (hand := dealt_again(record))
        if (loss := why_lost(hand.view(seat)))
    ]


def note_for(note: Note, me: Person | None) -> Note:
    mine = me is not None and note.person == me.id
    return Note(note.number, (mine and note.to_them) or note.text, note.name, note.person)


def _seat_then(record: StoredHand, me: Person | None) -> int | None:
    return own_seat(record, tenures([me], me.browser)) if me else None


def _heading(record: StoredHand, seat: int | None) -> str:
    deals, wilds = (
        voice_for(record, seat).does(record.button, "deal"),
        wilds_in_words(record.rules.game),
    )
    game = f" {record.rules.game}" * record.new_game
    notes = f", {wilds} wild" * bool(wilds) + ", with no small blind" * record.dead_small_blind
    return f"Hand {record.number} · {deals}{game}{notes}"


def _pots(view: View) -> list[int]:
    """The main pot and each side pot from earlier rounds, if there is more than one."""
    if view.over or not any(seat.all_in for seat in view.seats):
        return []
    paid = [seat.paid - seat.bet for seat in view.seats]
    live = [at for at, seat in enumerate(view.seats) if not seat.folded]
    dead = view.pot - sum(seat.paid for seat in view.seats)
    amounts = [pot.amount for pot in build_pots(paid, dead, live)]
    return amounts if len(amounts) > 1 else []


def _person_scene(
    session: Session, person: Person, online: set[int], learning: bool
) -> PersonScene:
    player = session.player(person)
    return PersonScene(
        person.id,
        person.name,
        person.bot,
        style=demo_table.style_of(person.name, person.bot),
        seat=session.seat_of(person),
        stack=player.stack if player else 0,
        place=player.place if player else None,
        online=person.bot or person.id in online,
        learning=learning,
        away=person.away,
        leaving=person.leaving and not session.state.over,
        removed=person.being_removed,
        resting=person.wants_rest,
        waiting=seat_requests.queue(session).index(person) + 1 if person.wants_seat else 0,
        buying=person.wants_chips,
        expected=person.expected and person.id not in online,
        forfeits=eligibility.has_chips_to_forfeit(session, person),
        barred=person.barred,
        correction=person.correction,
        coached=person.coached,
    )


def _rise(session: Session) -> str:
    table = session.table
    if not isinstance(table, Tournament) or session.state.over:
        return ""
    levels = table.levels
    if levels.hands:
        left = counted(table.level * levels.hands - table.hands_played, "hand")
    else:
        minutes = table.level * (levels.minutes or 0) - session.state.seconds_played / 60
        left = counted(max(1, ceil(minutes)), "minute")
    return f"up in {left}"
