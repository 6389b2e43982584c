"""The turn card's controls and the actions behind them. `fights/turn_card.py` draws the card itself."""
