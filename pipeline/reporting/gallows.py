"""The gallows, drawn."""

from markupsafe import Markup

_BODY = [
    '<circle cx="68" cy="33" r="10"/>',
    '<path d="M68 43v30"/>',
    '<path d="M68 50l-14 14"/>',
    '<path d="M68 50l14 14"/>',
    '<path d="M68 73l-12 20"/>',
    '<path d="M68 73l12 20"/>',
]


def gallows(misses: int, lives: int) -> Markup:
    """An SVG whose figure is whole just when the lives are gone, however many there were."""
    parts = "".join(_BODY[: misses * len(_BODY) // lives])
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="gallows" viewBox="0 0 100 112" role="img" '
        f'aria-label="Gallows: {min(misses, lives)} of {lives} lives lost" fill="none" '
        'stroke-width="3" stroke-linecap="round" stroke-linejoin="round">'
        '<path stroke="#5b6672" d="M6 107h50M22 107V6h46v16M22 26L42 6"/>'
        f'<g stroke="#d55e00">{parts}</g></svg>'
    )
