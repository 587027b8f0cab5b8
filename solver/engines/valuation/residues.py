"""Fractions modulo a number."""


class Residue:
    """It mixes with integers. Dividing by one that has no inverse raises `ZeroDivisionError`."""

    __slots__ = ("modulus", "value")

    def __init__(self, modulus: int, value: int) -> None:
        self.modulus, self.value = modulus, value % modulus

    def __int__(self) -> int:
        return self.value

    def __add__(self, other: "Residue | int") -> "Residue":
        return Residue(self.modulus, self.value + int(other))

    def __mul__(self, other: "Residue | int") -> "Residue":
        return Residue(self.modulus, self.value * int(other))

    def __truediv__(self, other: "Residue | int") -> "Residue":
        try:
            return self * pow(int(other), -1, self.modulus)
        except ValueError:
            raise ZeroDivisionError from None

    __radd__, __rmul__ = __add__, __mul__
