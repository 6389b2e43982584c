"""A package for each game. They never import each other."""
