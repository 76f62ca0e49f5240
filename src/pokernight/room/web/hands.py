"""Past hands: listing, replaying, downloading and uploading them."""

from starlette.routing import Route

ROUTES: list[Route] = []
