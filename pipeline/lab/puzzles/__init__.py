"""`rank`: from a designer's sheet to difficulty, tiers and lives. Read `rank.py` first."""
