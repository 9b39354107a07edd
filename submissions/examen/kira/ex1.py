from collections import OrderedDict
from dataclasses import dataclass, field

@dataclass
class Premis_Loteria:
    dic: dict = field(default_factory=OrderedDict)

    def __setitem__(self, any, premi):
        self.dic.update({any: premi})

    def __getitem__(self, any):
        try:
            return self.dic[any]
        except KeyError:
            return -1

    def anys_terminacio(self, d):
        return [any for any in sorted(self.dic) if str(self[any]).endswith(str(d))]

print(Premis_Loteria())
