"""Which characters a user means. Nobody is ever guessed at."""
