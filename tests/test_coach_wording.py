"""The words for options and ranges, which the browser and the terminal share."""

from types import SimpleNamespace

from pokernight.coach import Option, RivalRange
from pokernight.coach.wording import about_ranges, range_lines, verdict
from pokernight.engine.actions import Call, Fold, Raise


def verdicts(suggested, *figures):
    moves = zip((Fold(), Call(), Raise(600)), figures, strict=True)
    options = [Option(move, "", *found) for move, found in moves]
    advice = SimpleNamespace(action=suggested, options=options)
    return [verdict(option, advice) for option in options]


def test_a_verdict_is_in_words_and_round_figures():
    assert verdicts(Call(), (0, 0), (0.8, 84.7), (0.2, -1234.5)) == [
        "not advised, costs nothing more",
        "right most of the time, wins about $85",
        "sometimes right, loses about $1,200",
    ]
    assert verdicts(Call(), (0, 0), (1, 0.3), (0, 0.3))[2] == "about as good, about breaks even"


def test_a_suggestion_that_passes_over_a_bluff_is_never_advised_against():
    assert verdicts(Fold(), (0, 0), (0, -90), (1, 6))[0] == "the safe choice, costs nothing more"


def test_only_cards_that_stand_out_are_named_and_then_explained():
    makes = (("one pair", 0.25), ("no pair", 0.75))
    tight = RivalRange(0, makes, (("AKo", 0.1), ("ATs", 0.031), ("QQ", 0.029), ("32o", 0.01)))
    assert range_lines(tight) == [
        "Has now: one pair 25%, no pair 75%.",
        "Likely hidden cards: AKo (10%); ATs, QQ (3% each).",
    ]
    assert about_ranges([tight]).endswith("AKo of different suits. T is a ten.")
    random = RivalRange(1, makes, (("32o", 0.01),))
    assert len(range_lines(random)) == 1
    assert "AKs" not in about_ranges([random])
