"""Strategies that several property tests share."""

from hypothesis import strategies as st

ANY_CHARACTER = st.characters(exclude_categories=["Cs"])
"""The default alphabet of `st.text`, which each new checkout would find by encoding a million characters."""
