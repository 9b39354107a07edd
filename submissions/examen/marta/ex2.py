from itertools import islice

def maxims(ita, itb):
    # com a molt 1000, per si són infinits
    la = list(islice(ita, 1000))
    lb = list(islice(itb, 1000))
    for i in range(min(len(la), len(lb))):
        yield max(la[i], lb[i])
