"""Taking a command: every kind that there is, and the checks that they all share."""

from typing import TypeAlias

from pokernight.errors import PokerError
from pokernight.room.night import seating
from pokernight.room.night.commands import (
    Answer,
    Asker,
    CallGame,
    Chat,
    Claim,
    Command,
    Decision,
    DropClaim,
    Join,
    Leave,
    Rebuy,
    Rename,
    Show,
    Sit,
    SitOut,
    Skip,
    StopWaiting,
    UseCoach,
)
from pokernight.room.night.night import Night
from pokernight.room.night.powers import (
    AddBot,
    AllowCoach,
    Bench,
    Correct,
    End,
    HandBack,
    HostCommand,
    Pause,
    Remove,
    SetClock,
    SetSpeed,
    Start,
)

_REMEMBERED = 40

AnyCommand: TypeAlias = (
    Join | Claim | Rename | Chat | Sit | StopWaiting | SitOut | Leave | Rebuy | UseCoach
    | Answer | CallGame | Show | Skip | Start | Pause | End | SetSpeed | SetClock
    | AddBot | Bench | Remove | Correct | HandBack | DropClaim | AllowCoach
)  # fmt: skip


def obey(night: Night, asker: Asker, command: Command) -> None:
    """Carry out a command. After a refusal the night may be half changed: load it again."""
    if not asker.browser:
        raise PokerError("this browser must accept the room's cookie before you can take part")
    if isinstance(command, HostCommand) and not asker.is_host:
        raise PokerError("only the host can do that")
    if night.state.over and not isinstance(command, (Chat, Show, Join)):
        raise PokerError("the night is over")
    mark = f"{asker.browser[:8]} {command.id}"
    if mark in night.state.obeyed:
        raise PokerError("that has already been done")
    if not isinstance(command, Decision):  # whose `turn` already makes a repeat harmless
        night.state.obeyed = [*night.state.obeyed, mark][-_REMEMBERED:]
    command.run(night, asker)
    seating.grant_wishes(night)
