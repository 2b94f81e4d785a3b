"""Turns the `dotaconstants` package and our mappings into `crates/dota/data/dota.json`."""
