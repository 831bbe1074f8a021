"""The one search behind all four games. Read `branching.py` first."""
