"""/gm: a channel's GMs, its game, its language and its house rules."""
