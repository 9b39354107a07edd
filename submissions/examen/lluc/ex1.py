class Premis_Loteria:

    def __init__(self):
        self.dic = {}

    def __setitem__(self, a, num):
        self.dic[a] = num

    def __getitem__(self, a):
        if a in self.dic:
            return self.dic[a]
        return -1

    def anys_terminacio(self, d):
        anys = []
        for a in self.dic:
            if self.dic[a] % 10 == d:
                anys.append(a)
        return anys
