import itertools as it
from random import shuffle as remena

PALS = "oros copes espases bastos".split()

def nova_baralla(): return [c[::-1] for c in it.product(PALS, range(1, 13))]

def nom_carta(carta):
  match carta[0]:
    case 1: nom = "as"
    case 10: nom = "sota"
    case 11: nom = "cavall"
    case 12: nom = "rei"
    case n: nom = n
  return ("%s d'%s" if carta[1] in PALS[::2] else "%s de %s") % (nom, carta[1])

def escriu(baralla):
  print("".join(nom_carta(c) + "\n" for c in baralla), end="")

def treu_carta(b):
  primera, *b[:] = b
  return primera

def barreja(b): remena(b)

def quatre_bastos_seguits(b): return "bbbb" in "".join(pal[0] for _, pal in b)

def talla(b, l): return (b * 2)[l:l + len(b)]

if __name__ == "__main__":
  b = nova_baralla()
  barreja(b)
  while input("Una altra? ") == "s":
    print(nom_carta(treu_carta(b)))
