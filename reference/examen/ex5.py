from pygame.sprite import spritecollide

from noubloc import Group, NouBloc


class NouBloc2(NouBloc):
    """A block that falls, and destroys what it lands on if the colours that meet are the same."""

    def update(self, parats: Group) -> None:
        self.rect.move_ip(0, 1)
        for parat in spritecollide(self, parats, dokill=False):
            if isinstance(parat, NouBloc) and parat.color_superior == self.color_inferior:
                parats.remove(parat)
