"""The one search behind all three games. Read `branching.py` first."""
