"""MicroPython's hints to its compiler, which change no result."""


def const(value: object) -> object:
    return value


native = viper = const


def opt_level(level: int | None = None) -> int:
    return 0


def alloc_emergency_exception_buf(size: int) -> None:
    pass
