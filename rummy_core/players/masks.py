"""Sets of cards as the bits of an int."""


def each(held: int) -> list[int]:
    """Each bit by itself, the lowest first."""
    found = []
    while held:
        found.append(lowest := held & -held)
        held ^= lowest
    return found
