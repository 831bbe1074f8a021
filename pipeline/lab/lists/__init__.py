"""From what the user named to a stored list. Read `origins.py`, and then `resolve.py`."""
