"""The equilibrium. Read `oracle.py` first."""
