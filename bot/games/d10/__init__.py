"""Infinite Horror, which is played with pools of d10s."""
