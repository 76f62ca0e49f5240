"""A header's times. US Eastern is worked out by rule, since Windows has no table of zones."""

import re
from datetime import UTC, datetime, timedelta, timezone

from pokernight.errors import PokerError

STAMP = re.compile(
    r"([12]\d{3})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d)(?::(\d\d))?(?: \(?([A-Z]+))?"
)

_WINTER, _SUMMER = (timezone(timedelta(hours=hours)) for hours in (-5, -4))
_UNDATED = datetime(1970, 1, 1)  # a header must have a date


def read(header: str) -> datetime | None:
    """Of a local time and an Eastern one, the one whose zone is certain."""
    times: dict[str, datetime] = {}
    for found in STAMP.finditer(header):
        year, month, day, hour, minute, second = (int(n or 0) for n in found.groups()[:6])
        try:
            times[found[7]] = datetime(year, month, day, hour, minute, second)
        except ValueError:
            raise PokerError(f"there is no such time as {found[0]}") from None
    if universal := times.get("UTC") or times.get("GMT"):
        return universal.replace(tzinfo=UTC)
    if eastern := times.get("ET"):
        return None if eastern == _UNDATED else eastern.replace(tzinfo=_zone_at(eastern))
    return next(iter(times.values()), None)


def text(time: datetime | None) -> str:
    if time is None:
        return f"{_stamp(_UNDATED)} ET"
    if time.tzinfo is None or not 1 < time.year < 9999:
        return _stamp(time)
    if time.utcoffset() == _zone_at(time.replace(tzinfo=None)).utcoffset(None):
        return f"{_stamp(time)} ET"
    # Summer ends at two by its own clock, which is one by winter's.
    winter = time.astimezone(_WINTER).replace(tzinfo=None)
    begins, ends = _summer(winter.year)
    eastern = time.astimezone(_SUMMER if begins <= winter < ends - timedelta(hours=1) else _WINTER)
    return f"{_stamp(time.astimezone(UTC))} UTC [{_stamp(eastern)} ET]"


def _stamp(time: datetime) -> str:
    return f"{time.year:04}/{time:%m/%d} {time.hour}:{time:%M:%S}"


def _zone_at(eastern: datetime) -> timezone:
    begins, ends = _summer(eastern.year)
    return _SUMMER if begins <= eastern < ends else _WINTER


def _summer(year: int) -> tuple[datetime, ...]:
    """Each change is on the first Sunday from a date."""
    dates = ((3, 8), (11, 1)) if year >= 2007 else ((4, 1), (10, 25))
    days = (datetime(year, month, day, 2) for month, day in dates)
    return tuple(day + timedelta(days=6 - day.weekday()) for day in days)
