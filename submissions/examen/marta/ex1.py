class Premis_Loteria():
    def __init__(self):
        self.dic = dict()
    def __setitem__(self, a, num):
        self.dic[a] = num
    def __getitem__(self, a):
        return self.dic.get(a) or -1
    def anys_terminacio(self, d):
        return sorted([a for a, n in self.dic.items() if n % 10 == d])
