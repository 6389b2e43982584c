"""Reads the book's own stat blocks and character card, by a grammar in which headings decide what a line is."""
