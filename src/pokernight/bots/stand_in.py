"""What happens when a player doesn't answer."""

from pokernight.bots.house_bot import HouseBot
from pokernight.engine.actions import Action, Call, Check, Fold
from pokernight.engine.view import View


def stand_in(view: View, *, waits: bool = True) -> Action:
    """Check or fold. A choice that costs no chips is made as well as a bot can make it."""
    if view.legal is None or view.legal.to_call is None:
        return HouseBot(0, waits=waits)(view)  # seeded, so that a seeded run repeats
    if view.legal.bring_in:  # it is owed anyway
        return Call()
    return Fold() if view.legal.to_call else Check()
