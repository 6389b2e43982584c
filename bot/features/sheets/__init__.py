"""/sheet, and asking for the ratings that a command lacks."""
