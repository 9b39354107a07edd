import pygame
import noubloc

class NouBloc2(noubloc.NouBloc):
    def update(self, parats):
        self.rect = self.rect.move(0, 1)
        encaixa = lambda a, b: a.color_inferior == b.color_superior and a.rect.colliderect(b.rect)
        pygame.sprite.spritecollide(self, parats, True, encaixa)
