def indexos(ln: list[int], x: int) -> list[int]:
    """The positions of `x` in `ln`, in ascending order."""
    if not ln:
        return []
    # Dropping the last item, not the first, leaves the others at their positions.
    positions = indexos(ln[:-1], x)
    if ln[-1] == x:
        positions.append(len(ln) - 1)
    return positions
