"""What commands and the Python API assume when they are not told."""

from pathlib import Path

WORKSPACE_VARIABLE = "HANGMAN_WORKSPACE"
DEFAULT_WORKSPACE = Path("hangman-out")
DEFAULT_LIST = "american"
DEFAULT_LIVES = 6
DEFAULT_SEED = 0
DEFAULT_SAMPLES = 200
DEFAULT_GAP = 0.001
DEFAULT_TARGET = 0.9
DEFAULT_TIERS = 5
