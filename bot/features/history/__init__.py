"""The log, and taking changes back."""
