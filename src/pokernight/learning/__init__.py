"""Teaching poker: the lessons, the drill and the glossary. Nothing here knows of the web."""
