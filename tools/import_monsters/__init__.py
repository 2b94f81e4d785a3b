"""Lays out the monsters of both SRDs as text. The engine's own reader makes the bestiary of it."""
