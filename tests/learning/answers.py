"""What a learner can do at each moment of a lesson."""

from itertools import combinations

from pokernight.cards import cards_text
from pokernight.learning.lesson import moment, unclaimed
from pokernight.room.session.prompts import AskBet, AskCards
from pokernight.room.web.learn_scenes import step_scene


def moments(lesson):
    return [moment(lesson, number) for number in range(lesson.length)]


def update_at(now):
    return step_scene(now, 0, afresh=True).updates[-1]


def right_answer(beat):
    return beat.move or (f"choose {beat.pick}" if beat.pick else unclaimed(beat.answer))


def answers(now):
    """All that the page offers. Of the sizes of raise, those that have a button."""
    ask = update_at(now).ask
    if isinstance(ask, AskCards):
        sizes = range(ask.least, ask.most + 1)
        return [f"choose {cards_text(c)}" for n in sizes for c in combinations(ask.cards, n)]
    if isinstance(ask, AskBet):
        sizes = sorted({ask.least, *(chips for _, chips in ask.presets)} - {None})
        raises = [f"raise {chips}" for chips in sizes if ask.least <= chips <= ask.most]
        return ["fold", "call" if ask.to_call else "check", *raises]
    return list(now.beat.choices)
