"""Turns the monsters of SRD 5.1 into fighters for the duel."""
