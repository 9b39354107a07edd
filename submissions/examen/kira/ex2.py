def maxims(ita, itb):
    yield from map(max, ita, itb)

print(list(maxims([1, 2, 3], [3, 2, 1])))
