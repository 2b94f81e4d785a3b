"""Collects and converts Dota matches, and has `dota-popularity.json` fitted on them."""
