"""Scoring rules that users write in SQL. Read `rule_player.py` first."""
