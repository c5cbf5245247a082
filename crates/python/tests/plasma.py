# T3 Cartridge
# Draws from everything that could differ between platforms, and shows its last bits.
import math
import random
import time

import t3


def low_byte(number):
    return int(math.frexp(number)[0] * 2**53) % 256


def main():
    names = {"north", "east", "south", "west", t3.a, t3.b, 1.5, None}
    while True:
        x = random.uniform(0.1, 9)
        for led, function in enumerate((math.sin, math.exp, math.log, math.tanh, math.gamma)):
            t3.display[led] = (
                low_byte(function(x)),
                low_byte(math.pow(x, 1.7)),
                t3.randrange(0, 256),
            )
        t3.display[5] = list(names).index("west"), random.getrandbits(70) % 256, len(repr(x))
        t3.display[6] = t3.hls_to_rgb(x, 0.4, 0.9)
        t3.tone(100 + time.ticks_ms() % 700)
        yield t3.random_uniform(0, 0.03)
