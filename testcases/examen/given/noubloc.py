"""Two-coloured blocks, and pygame's `Group` to keep them in. Neither needs a display."""

import os

# pygame prints a greeting when it is first imported, which a doctest would count as output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402
from pygame.sprite import Group  # noqa: E402

__all__ = ["Group", "NouBloc"]

WIDTH, HEIGHT = 20, 40


class NouBloc(pygame.sprite.Sprite):
    """A block 20 wide and 40 high, with one colour in its top half and another in its bottom half.

    (x, y) is its top left corner, and y grows downwards. A colour is a name, such as 'red'.
    """

    rect: pygame.rect.Rect
    image: pygame.surface.Surface

    def __init__(self, x: int, y: int, superior: str, inferior: str) -> None:
        super().__init__()
        self.color_superior = superior
        self.color_inferior = inferior
        self.rect = pygame.Rect(x, y, WIDTH, HEIGHT)
        self.image = pygame.Surface(self.rect.size)
        self.image.fill(superior)
        self.image.fill(inferior, (0, HEIGHT // 2, WIDTH, HEIGHT // 2))
