"""What the turn's card offers, so that a round can be played by taps."""
