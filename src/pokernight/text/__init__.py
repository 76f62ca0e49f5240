"""The wording of hands, pots, reasons and refusals, and the gettext catalogs that translate it.

The rest of the library passes facts, and turns them into words here. Nothing reads the words back.
"""
