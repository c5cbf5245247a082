"""MicroPython's `gc`. Memory is collected by itself here, so asking changes nothing."""


def collect() -> None:
    pass


enable = disable = collect
