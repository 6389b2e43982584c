"""Bridge Worlds: Soterion, which is played with 3d8."""
