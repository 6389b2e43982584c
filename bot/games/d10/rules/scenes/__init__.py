"""The rules of long jobs and of growth."""
