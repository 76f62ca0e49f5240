"""A beginner who does all that the coach says, for `pokernight arena`."""

import pokernight as pn
from pokernight.coach import advise


def pupil(view: pn.View) -> pn.Action:
    return advise(view).action
