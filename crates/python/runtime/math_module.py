"""MicroPython's `math`."""

import _host

globals().update(_host.functions)

e = 2.718281828459045
pi = 3.141592653589793
tau = 2 * pi
inf = float("inf")
nan = float("nan")


def log(x: float, base: float | None = None) -> float:
    natural = _host.functions["log"]
    return natural(x) if base is None else natural(x) / natural(base)


def trunc(x: float) -> int:
    return int(x + 0)


def floor(x: float) -> int:
    return trunc(x) - (x < trunc(x))


def ceil(x: float) -> int:
    return trunc(x) + (x > trunc(x))


def degrees(x: float) -> float:
    return x * (180 / pi)


def radians(x: float) -> float:
    return x * (pi / 180)


def isnan(x: float) -> bool:
    return x != x


def isinf(x: float) -> bool:
    return abs(x) == inf


def isfinite(x: float) -> bool:
    return abs(x) < inf


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    tolerance = max(rel_tol * max(abs(a), abs(b)), abs_tol)
    return a == b or isfinite(a) and isfinite(b) and abs(a - b) <= tolerance


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError("negative factorial")
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product
