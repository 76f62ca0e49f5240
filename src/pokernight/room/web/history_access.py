"""Who may see the room's past, and which page of it they ask for."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from pokernight.room.web.access import Visitor, visitor_of
from pokernight.words import read_number

_LAST_PAGE = 10**6


def is_regular(request: Request) -> bool:
    """Whether the visitor may open tables, or has ever had a seat here."""
    visitor = visitor_of(request)
    return visitor.may_open_tables or bool(visitor.name)


def regular_of(request: Request) -> Visitor:
    if not is_regular(request):
        raise HTTPException(403, "this is for those who play here: take a seat at a table first")
    return visitor_of(request)


def host_of(request: Request) -> Visitor:
    visitor = visitor_of(request)
    if not visitor.has_key:
        raise HTTPException(403, "only the host can do that: use the link that the room printed")
    return visitor


def page_number(request: Request) -> int:
    """From 1, which is also what nonsense gets."""
    return min(read_number(request.query_params.get("page", "")) or 1, _LAST_PAGE)
