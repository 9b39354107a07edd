from noubloc import NouBloc

class NouBloc2(NouBloc):
    def update(self, parats):
        self.rect.move_ip(0, 1)
        for b in parats:
            if self.rect.colliderect(b.rect) and b.color_superior == self.color_inferior:
                parats.remove(b)
