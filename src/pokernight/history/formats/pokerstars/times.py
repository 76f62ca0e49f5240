"""A header's times."""

import re
from datetime import UTC, datetime

from pokernight.errors import PokerError
from pokernight.history.time_zones import in_zone, zone_called

STAMP = re.compile(
    r"([12]\d{3})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d)(?::(\d\d))?(?: \(?([A-Z]+))?"
)

_UNDATED = datetime(1970, 1, 1)  # a header must have a date


def read(header: str) -> datetime | None:
    """Of a local time and an Eastern one, the one whose zone is certain."""
    times: dict[str, datetime] = {}
    for found in STAMP.finditer(header):
        year, month, day, hour, minute, second = (int(n or 0) for n in found.groups()[:6])
        try:
            times[found[7] or ""] = datetime(year, month, day, hour, minute, second)
        except ValueError:
            raise PokerError(f"there is no such time as {found[0]}") from None
    zone = next((zone for zone in ("UTC", "GMT", "ET", *times) if zone in times), None)
    if zone is None or times[zone] == _UNDATED:
        return None
    return in_zone(times[zone], zone)


def text(time: datetime | None) -> str:
    if time is None:
        return f"{_stamp(_UNDATED)} ET"
    if time.tzinfo is None or not 1 < time.year < 9999:
        return _stamp(time)
    if time == in_zone(time.replace(tzinfo=None), "ET"):
        return f"{_stamp(time)} ET"
    return f"{_stamp(time.astimezone(UTC))} UTC [{_stamp(time.astimezone(zone_called('ET')))} ET]"


def _stamp(time: datetime) -> str:
    return f"{time.year:04}/{time:%m/%d} {time.hour}:{time:%M:%S}"
