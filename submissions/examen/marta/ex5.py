import pygame

class NouBloc2(pygame.sprite.Sprite):
    def __init__(self, x, y, superior, inferior):
        pygame.sprite.Sprite.__init__(self)
        self.rect = pygame.Rect(x, y, 20, 40)
        self.color_superior = superior
        self.color_inferior = inferior

    def update(self, parats):
        self.rect.top += 1
        for bloc in pygame.sprite.spritecollide(self, parats, False):
            if bloc.color_superior == self.color_inferior:
                bloc.kill()
