"""/privacy: a user's own data, on every server."""
