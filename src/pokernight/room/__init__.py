"""The card room: tables in the browser. Run it with `pokernight serve`.

`session/` runs a hosted table with no I/O or clock. `live_table` and `store` add those, and `web/`
serves the pages. Nothing here is a public Python interface.
"""
