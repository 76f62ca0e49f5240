"""Who pays whom, and which of those payments have been ticked as paid."""

from collections import Counter
from typing import NamedTuple

from pokernight.errors import PokerError
from pokernight.room.session.phrases import Money, Words, phrase
from pokernight.room.session.seat_requests import if_ended_now
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.table import Payment, payments
from pokernight.text.language import message, tr


class Debt(NamedTuple):
    payer: Person
    payee: Person
    amount: int
    paid: bool

    @property
    def key(self) -> tuple[int, int, int]:
        return self.payer.id, self.payee.id, self.amount

    def concerns(self, browser: str) -> bool:
        return bool(browser) and browser in (self.payer.browser, self.payee.browser)


def debts(ended: Session) -> list[Debt]:
    """Those of a night `if_ended_now`. What is paid stays paid, however the ledger goes on."""
    people = ended.state.people
    owed = payments(ended.ledger, bots=[person.name for person in people if person.bot])
    made = [Payment(people[by].name, people[to].name, chips) for by, to, chips in ended.state.paid]
    for payment in made:
        owed = _after(payment, owed)
    called = ended.person_called
    found = [
        Debt(called(one.payer), called(one.payee), one.amount, paid)
        for paid, some in ((True, made), (False, owed))
        for one in some
    ]
    return sorted(found, key=lambda debt: (-debt.amount, debt.key))


def _after(made: Payment, owed: list[Payment]) -> list[Payment]:
    """If it is one of those owed, the others stay as they are, since people may be making them."""
    if made in owed:
        return [one for one in owed if one != made]
    nets = Counter({made.payer: made.amount, made.payee: -made.amount})
    for one in owed:
        nets.update({one.payer: -one.amount, one.payee: one.amount})
    return payments(nets)


def debt_to_tick(
    session: Session, key: tuple[int | None, ...], paid: bool, browser: str, host: bool
) -> Debt:
    """It is already as asked if this is a second tap."""
    alike = [one for one in debts(if_ended_now(session)) if one.key == key]
    if not alike:
        raise PokerError(tr("that payment has changed, so it was not ticked: look at it again"))
    if not (host or alike[0].concerns(browser)):
        raise PokerError(tr("only the payer, the payee or the host can tick a payment"))
    return max(alike, key=lambda one: one.paid != paid)


def tick(debt: Debt, paid: bool, by: Words, session: Session) -> None:
    if paid != debt.paid:
        (session.state.paid.append if paid else session.state.paid.remove)(debt.key)
        made = message("{by} marks {payer}'s {amount} to {payee} as paid.")
        told = made if paid else message("{by} marks {payer}'s {amount} to {payee} as not paid.")
        chips = Money(debt.amount, session.config.ledger_unit)
        session.announce(
            phrase(told, by=by, payer=debt.payer.name, amount=chips, payee=debt.payee.name)
        )
