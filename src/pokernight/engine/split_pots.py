"""Who is playing for each share of one pot, by their cards or by what they declared."""

from typing import NamedTuple, TypeAlias

from pokernight.ranking.score import Score
from pokernight.rules.game import BOTH, Share

# Each hand that was shown, with its score for each share.
Shown: TypeAlias = dict[int, list[Score]]


class Claim(NamedTuple):
    """A share that somebody wins. `unopposed` is the reason if only one plays for it."""

    share: str
    scores: dict[int, Score]
    unopposed: str
    aside: str = ""


def claims_on(shares: tuple[Share, ...], rivals: Shown, declared: dict[int, str]) -> list[Claim]:
    """A share that nobody can claim is left out, and so goes with the other."""
    if len(shares) == 1:
        scores = {seat: scores[0] for seat, scores in rivals.items()}
        return [Claim(shares[0].name, scores, "no other hand is shown")]
    if not declared:
        return _as_the_cards_speak(shares, rivals, "")
    said = {seat: declared[seat] for seat in rivals}
    everyone = _contests(shares, rivals, said)
    failed = {
        seat
        for seat in rivals
        for contest in everyone
        if said[seat] == BOTH and (seat not in contest or contest[seat] < max(contest.values()))
    }
    aside = "going both ways wins nothing unless it wins both" if failed else ""
    rest = _contests(shares, {s: rivals[s] for s in rivals if s not in failed}, said)
    if not any(rest):
        return _as_the_cards_speak(shares, rivals, "no declaration stands, so the cards speak")
    alone = "no one else is left for {}" if failed else "no one else declared {}"
    return _standing(
        shares, rest, alone, "no one is left for {}" if failed else "no one plays for {}", aside
    )


def _as_the_cards_speak(shares: tuple[Share, ...], rivals: Shown, aside: str) -> list[Claim]:
    contests = _contests(shares, rivals, dict.fromkeys(rivals, BOTH))
    return _standing(shares, contests, "no other hand plays for {}", "there is no {}", aside)


def _contests(
    shares: tuple[Share, ...], rivals: Shown, said: dict[int, str]
) -> list[dict[int, Score]]:
    return [
        {
            s: rivals[s][at]
            for s in rivals
            if said[s] in (share.name, BOTH) and rivals[s][at].qualifies
        }
        for at, share in enumerate(shares)
    ]


def _standing(
    shares: tuple[Share, ...], contests: list[dict[int, Score]], alone: str, empty: str, aside: str
) -> list[Claim]:
    named = [(share.name, scores) for share, scores in zip(shares, contests, strict=True)]
    asides = [*(empty.format(name) for name, scores in named if not scores), aside]
    aside = "; ".join(filter(None, asides))
    return [Claim(name, scores, alone.format(name), aside) for name, scores in named if scores]
