"""The lessons, the drill and the glossary."""

from starlette.routing import Route

ROUTES: list[Route] = []
