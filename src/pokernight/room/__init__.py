"""The card room: tables in the browser. Run it with `pokernight serve`.

`night/` is a hosted table's rules, with no I/O or clock; `live` and `store` add those; `web/`
serves them. Nothing here is a public Python interface.
"""
