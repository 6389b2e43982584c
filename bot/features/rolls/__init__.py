"""/roll and /odds, and the reading and making of rolls for every other command."""
