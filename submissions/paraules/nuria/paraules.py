# Joc de paraules - Núria
from collections import deque

punts = lambda parella: len(parella[0]) + parella[1]

def pos_millor(mots, bonus):
	ordre = sorted(enumerate(zip(mots, bonus)), key=lambda t: -punts(t[1]))
	(pos, _), *_ = ordre
	return pos

def reordena(mots, bonus):
	tall = pos_millor(mots, bonus)
	davant = deque()
	davant.extendleft(mots[:tall])
	return [*mots[tall:], *davant]

print("proves:")
print(pos_millor(['sol', 'lluna', 'cel'], [2, 1, 4]))
print(reordena(['sol', 'lluna', 'cel'], [2, 1, 4]))
