"""The commands that only Infinite Horror has."""
