"""Turns the `dotaconstants` package and our mappings into `engine/data/dota.json`."""
