class Premis_Loteria:
    """The number that won the top prize in each year."""

    def __init__(self) -> None:
        self.dic: dict[int, int] = {}

    def __setitem__(self, a: int, num: int) -> None:
        self.dic[a] = num

    def __getitem__(self, a: int) -> int:
        return self.dic.get(a, -1)

    def anys_terminacio(self, d: int) -> list[int]:
        """The years whose number ends in the digit `d`, in ascending order."""
        return sorted(year for year, number in self.dic.items() if number % 10 == d)
