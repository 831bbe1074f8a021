"""How large a list may be."""

from pipeline.errors import InputError

MAX_BYTES = 256 * 2**20  # After unpacking.
MAX_ENTRIES = 10_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 200
SHOWN = 1000  # Characters: so many are kept of what is set aside, and tell a line's layout.


def check_limit(count: float, limit: int, things: str) -> None:
    """Refuse a list with more than `limit` of `things`."""
    if count > limit:
        raise InputError(f"over the limit of {limit:,} {things}. Cut the list down.")
