"""A Spanish deck of cards."""

import random

Carta = tuple[int, str]
Baralla = list[Carta]

SUITS = ("oros", "copes", "espases", "bastos")
RANK_NAMES = {1: "as", 10: "sota", 11: "cavall", 12: "rei"}


def nova_baralla() -> Baralla:
    """All 48 cards, in order."""
    return [(number, suit) for suit in SUITS for number in range(1, 13)]


def nom_carta(carta: Carta) -> str:
    """The card's traditional name."""
    number, suit = carta
    rank = RANK_NAMES.get(number, str(number))
    of = "d'" if suit[0] in "aeiou" else "de "
    return f"{rank} {of}{suit}"


def escriu(b: Baralla) -> None:
    """Prints the name of each card, one to a line."""
    for carta in b:
        print(nom_carta(carta))


def treu_carta(b: Baralla) -> Carta:
    """Removes the first card and returns it."""
    return b.pop(0)


def barreja(b: Baralla) -> None:
    """Puts the cards in a random order."""
    random.shuffle(b)


def quatre_bastos_seguits(b: Baralla) -> bool:
    """Whether four cards in a row are all bastos."""
    in_a_row = 0
    for _, suit in b:
        in_a_row = in_a_row + 1 if suit == "bastos" else 0
        if in_a_row == 4:
            return True
    return False


def talla(b: Baralla, l: int) -> Baralla:  # noqa: E741 (the statement names it)
    """A new deck: the cards from position `l` onwards, and then the first `l`."""
    return b[l:] + b[:l]
