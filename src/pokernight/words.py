"""Small pieces of English, shared by errors, rules and commentary."""

import re
from collections.abc import Callable, Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spelt(number: int) -> str:
    """`three`, `1,200`."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def counted(number: int, noun: str) -> str:
    """`one card`, `three cards`, `1,200 hands`."""
    return f"{spelt(number)} {noun}{'' if number == 1 else 's'}"


def read_number(text: str) -> int | None:
    """`1200`, `1,200` or `$1,200`; None for anything else."""
    if re.fullmatch(r"\$?(\d{1,30}|\d{1,3}(,\d{3}){1,9})", text):
        return int(text.replace(",", "").replace("$", ""))
    return None


def ordinal(number: int) -> str:
    """`first` to `tenth`, and then `11th`, `21st` and so on."""
    if 1 <= number <= len(_ORDINALS) + 1:
        return (*_ORDINALS, "tenth")[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number // 10 % 10 != 1 else None
    return f"{number}{ending or 'th'}"


def article(noun: str) -> str:
    """`an ace`, `a king`."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def capital(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave the rest alone."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """An error's message, as it stands alone on a page."""
    return capital(text) + "." * (not text.endswith((".", "?", "!")))


def one_line(text: str) -> str:
    """Anyone's text, with single spaces for its line breaks and control codes."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


def money(chips: int) -> str:
    return f"${chips:,}"


def signed(chips: int, money: Callable[[int], str] = money) -> str:
    sign = "+" if chips > 0 else "\N{MINUS SIGN}"
    return sign + money(abs(chips)) if chips else "even"
