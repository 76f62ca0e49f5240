"""What every page owes to the database: it is sent only once all that it tells is on the disk."""

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pokernight.room.storage.damaged_rows import noticing
from pokernight.room.storage.database import Database, why_not_saved
from pokernight.room.web.render import page


class AfterCommit:
    """If a write fails while a page is being made, the page may tell of it, and is not sent."""

    def __init__(self, app: ASGIApp, db: Database) -> None:
        self._app, self._db = app, db

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
            return
        db = self._db
        await db.free()
        failures, refused = db.failures, False

        async def once_saved(message: Message) -> None:
            nonlocal refused
            starting = message["type"] == "http.response.start"
            if starting or message.get("more_body"):
                await db.saved()
            if starting and db.failures != failures:
                refused = True
                why = why_not_saved(db.last_failure)
                await page(Request(scope), "refused.html", 507, why=why)(scope, receive, send)
            if not refused:
                await send(message)

        with noticing():
            await self._app(scope, receive, once_saved)
