"""A word game: each word scores its length plus a bonus."""


def pos_millor(paraules: list[str], extres: list[int]) -> int:
    """The position of the word with the highest score."""
    scores = [len(word) + bonus for word, bonus in zip(paraules, extres)]
    return scores.index(max(scores))


def reordena(paraules: list[str], extres: list[int]) -> list[str]:
    """The words from the best one onwards, and then those before it, backwards."""
    best = pos_millor(paraules, extres)
    return paraules[best:] + paraules[:best][::-1]
