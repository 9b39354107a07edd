class Premis_Loteria:
    def __init__(self):
        self.dic = {}

    def __setitem__(self, a, num):
        self.dic[a] = num

    def __getitem__(self, a):
        return self.dic[a]

    def anys_terminacio(self, d):
        l = [a for a in self.dic if self.dic[a] % 10 == d]
        l.sort()
        return l
