"""Users' own players: finding, fingerprinting, loading and containing their code.

Their code never runs in the product's processes. `contained.py` starts a process for each player
and watches it, `server.py` is that process's program, and `refereed.py` holds the answers to the
rules. This contains accidents, not attacks: the code can do all that its user can.
"""
