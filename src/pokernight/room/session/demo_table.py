"""A table with no night behind it, on which a lesson or a recorded hand is shown."""

from collections.abc import Collection, Sequence

from pokernight.bots.characters import CHARACTERS
from pokernight.cards import RANK_LETTERS
from pokernight.room.session.messages import Deal, PersonScene, TableScene, YouScene
from pokernight.rules import steps
from pokernight.rules.brief import deck_in_words, wilds_in_words
from pokernight.rules.game import Game
from pokernight.rules.stakes import Stakes
from pokernight.words import capital


def table_scene(
    title: str,
    stakes: Stakes,
    names: Sequence[str],
    stacks: Sequence[int],
    bots: Collection[str] = (),
) -> TableScene:
    """Each person's id is their seat in the hand."""
    people = [
        PersonScene(seat, name, name in bots, style_of(name, name in bots), seat, stack)
        for seat, (name, stack) in enumerate(zip(names, stacks, strict=True))
    ]
    return TableScene(
        title=title,
        limit=capital(stakes.limit or "").replace("-", " "),
        stakes=capital(str(stakes)),
        seats=len(people),
        people=people,
    )


def style_of(name: str, is_bot: bool) -> str:
    """A person may have taken a character's name."""
    return CHARACTERS[name].style if is_bot and name in CHARACTERS else ""


def you_scene(seat: int | None) -> YouScene:
    return YouScene(id=seat)


def deal_scene(game: Game, stacks: Sequence[int], button: int, you: int | None) -> Deal:
    return Deal(
        number=1,
        title=game.title,
        heading=game.title,
        briefing=[],
        reading=0,
        people=tuple(range(len(stacks))),
        stacks=tuple(stacks),
        button=button,
        you=you,
        wild=letters(game.wild_ranks),
        about=about(game, len(stacks), game.wild_ranks),
        board=game.board_names,
        grid=_face_down(game),
    )


def _face_down(game: Game) -> tuple[tuple[int | None, ...], ...]:
    """Shared cards that are turned singly lie ready from the start. A flop is dealt later."""
    one_by_one = all(step.count == 1 for step in game.steps if isinstance(step, steps.Board))
    may_grow = any(step.or_shared for step in game.steps if isinstance(step, steps.Deal))
    if game.board_size and one_by_one and not may_grow:
        return game.grid or (tuple(range(game.board_size)),)
    return ()


def letters(ranks: tuple[int, ...]) -> list[str]:
    return [RANK_LETTERS[rank] for rank in ranks]


def about(game: Game, players: int, wild: tuple[int, ...]) -> str:
    """What is printed on the cloth."""
    lines = [f"{wilds} wild"] if (wilds := wilds_in_words(game, wild)) else []
    if game.deck != "full":
        lines.append(f"deck: {deck_in_words(game, players).partition(',')[0]}")
    return "\n".join(map(capital, lines))
