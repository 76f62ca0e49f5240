"""Taking a command: every kind that there is, and the checks that they all share."""

from typing import TypeAlias

from pokernight.errors import PokerError
from pokernight.room.session import seat_requests
from pokernight.room.session.commands import (
    Answer,
    CallGame,
    CancelRebuy,
    Chat,
    Claim,
    Command,
    Decision,
    DeclineRebuy,
    DropClaim,
    Join,
    Leave,
    Rebuy,
    Rename,
    Sender,
    Show,
    Sit,
    SitOut,
    Skip,
    StopWaiting,
    UseCoach,
)
from pokernight.room.session.host_commands import (
    AddBot,
    AllowCoach,
    Bench,
    CancelCorrection,
    Correct,
    End,
    HandBack,
    HostCommand,
    Pause,
    PlayOn,
    Remove,
    SetClock,
    SetSpeed,
    Start,
)
from pokernight.room.session.session import Session

_REMEMBERED = 40

AnyCommand: TypeAlias = (
    Join | Claim | Rename | Chat | Sit | StopWaiting | SitOut | Leave | Rebuy | UseCoach
    | Answer | CallGame | Show | Skip | Start | Pause | End | SetSpeed | SetClock
    | AddBot | Bench | Remove | Correct | HandBack | DropClaim | AllowCoach
    | CancelRebuy | DeclineRebuy | CancelCorrection | PlayOn
)  # fmt: skip
_MONEY_AND_SEATS = (
    Sit, StopWaiting, SitOut, Leave, Rebuy, CancelRebuy, DeclineRebuy,
    End, PlayOn, AddBot, Bench, Remove, Correct, CancelCorrection,
)  # fmt: skip


def obey(session: Session, sender: Sender, command: Command) -> None:
    """Carry out a command. After a refusal the night may be half changed: load it again."""
    if not sender.browser:
        raise PokerError("this browser must accept the room's cookie before you can take part")
    if isinstance(command, HostCommand) and not sender.is_host:
        raise PokerError("only the host can do that")
    if session.state.over and not isinstance(command, (Chat, Show, Join)):
        raise PokerError("the night is over")
    mark = f"{sender.browser[:8]} {command.id}"
    if mark in session.state.obeyed:
        raise PokerError("that has already been done")
    if not isinstance(command, Decision):  # whose `turn` already makes a repeat harmless
        session.state.obeyed = [*session.state.obeyed, mark][-_REMEMBERED:]
    if isinstance(command, _MONEY_AND_SEATS):
        _count_once(session, sender, command)
    command.run(session, sender)
    seat_requests.grant(session)


def _count_once(session: Session, sender: Sender, command: Command) -> None:
    """Refuse a command whose sender had not yet seen the last of its kind about that person.

    That is what a second tap, a second tab and a late resend all have in common.
    """
    state = session.state
    about = (
        getattr(command, "person", "") if isinstance(command, HostCommand) else sender.browser[:8]
    )
    kind = f"{type(command).__name__} {about}"
    if command.seen is not None and command.seen < state.last_change.get(kind, 0):
        raise PokerError("that has already been done, or has just changed: look again first")
    state.changes += 1
    state.last_change[kind] = state.changes
