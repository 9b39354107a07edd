"""Shows your NouBloc2 falling. Put this file and noubloc.py beside ex5.py, then: python3 prova.py

The falling block should destroy the block below it, leave the other one alone, and drop off the
board. Close the window to finish.
"""

import argparse
import itertools

import pygame

from ex5 import NouBloc2
from noubloc import Group, NouBloc

BOARD_SIZE = (100, 160)
ZOOM = 3
FRAMES_PER_SECOND = 60


def draw(window: pygame.surface.Surface, actiu: NouBloc, parats: Group) -> None:
    board = pygame.Surface(BOARD_SIZE)
    board.fill("white")
    parats.draw(board)
    board.blit(actiu.image, actiu.rect)
    window.blit(pygame.transform.scale(board, window.get_size()), (0, 0))
    pygame.display.flip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, metavar="N", help="finish after N frames")
    parser.add_argument("--picture", metavar="FILE", help="save the last frame, as in board.png")
    options = parser.parse_args()

    parats = Group()
    parats.add(NouBloc(40, 120, "red", "blue"), NouBloc(60, 120, "red", "yellow"))
    actiu = NouBloc2(40, 0, "green", "red")

    pygame.display.init()
    pygame.display.set_caption("NouBloc2")
    window = pygame.display.set_mode([side * ZOOM for side in BOARD_SIZE])
    clock = pygame.time.Clock()
    for _ in itertools.count() if options.frames is None else range(options.frames):
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            break
        actiu.update(parats)
        draw(window, actiu, parats)
        clock.tick(FRAMES_PER_SECOND)

    if options.picture:
        pygame.image.save(window, options.picture)
    pygame.quit()
    print(f"y = {actiu.rect.y}, blocks at rest: {len(parats)}")


if __name__ == "__main__":
    main()
