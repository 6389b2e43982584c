"""Soterion in a fight: initiative, attacks, the crush and health."""
