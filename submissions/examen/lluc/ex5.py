import pygame
from noubloc import *

class NouBloc2(NouBloc):

    def update(self, parats):
        self.rect.y += 1
        pygame.sprite.spritecollide(self, parats, True)
