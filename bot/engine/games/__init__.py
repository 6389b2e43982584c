"""What a game must provide. Features reach a game through these, and never import one."""
