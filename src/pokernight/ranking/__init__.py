"""Scoring: how strong some cards are, which five play, and why one hand beats another."""
