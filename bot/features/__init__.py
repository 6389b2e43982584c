"""What the bot does for either game. Each package declares its own commands."""
