"""Runs firmware/screen.py under MicroPython, and writes out what reaches the panel's pins.

Arguments: the file of slices, the variant and the rotation. A slice is a 16-bit length and that
many bytes; an empty one ends a frame. Each record written is a tag, a 16-bit length and that many
bytes: `c` a command, `d` its data, `f` the end of a frame, `e` a ValueError, `l` the cache's size.
"""

import struct
import sys

import screen


def record(tag, data=b""):
    sys.stdout.buffer.write(tag + struct.pack("<H", len(data)))
    sys.stdout.buffer.write(data)


class Pin:
    level = 1

    def value(self, level):
        self.level = level


class Spi:
    def write(self, data):
        if not select.level:
            record(b"d" if is_data.level else b"c", data)


select, is_data = Pin(), Pin()
panel = screen.Panel(Spi(), select, is_data, Pin(), sys.argv[2], int(sys.argv[3]))
decoder = screen.Screen(panel)
record(b"l", struct.pack("<H", decoder.limits[2]))
with open(sys.argv[1], "rb") as slices:
    while header := slices.read(2):
        (length,) = struct.unpack("<H", header)
        if not length:
            record(b"f")
            continue
        try:
            decoder.feed(slices.read(length))
        except ValueError:
            record(b"e")
            decoder.reset()
