"""The turn card's controls and the actions behind them. `fights/turns.py` draws the card itself."""
