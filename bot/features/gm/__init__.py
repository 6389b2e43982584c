"""/gm: a campaign's channels, GMs, game, language and house rules."""
