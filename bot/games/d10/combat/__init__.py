"""Infinite Horror in a fight: attacks, holds, wounds and the turning of rounds."""
