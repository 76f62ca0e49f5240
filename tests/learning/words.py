"""The glossary's words in some text, as a page would find them."""

from pokernight.learning.glossary import pattern, phrases


def words_in(text):
    return {phrases()[phrase.lower()] for phrase in pattern().findall(text)} - {""}
