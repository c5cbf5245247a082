"""The CircuitPython modules of a Circuit Playground Express. It has no binascii and no select."""

import array
import struct

import world
from world import Module

PINS = "NEOPIXEL BUTTON_A BUTTON_B IR_RX SPEAKER SPEAKER_ENABLE MICROPHONE_CLOCK MICROPHONE_DATA"
taken = set()


class Claim:
    def __init__(self, pin):
        if pin in taken:
            raise ValueError(pin + " in use")
        taken.add(pin)
        self.pin = pin

    def deinit(self):
        taken.remove(self.pin)


class DigitalInOut(Claim):
    def switch_to_output(self, value=False):
        self.value = value

    def switch_to_input(self, pull):
        assert pull == "down"

    @property
    def value(self):
        return bool(world.levels.get(self.pin))

    @value.setter
    def value(self, level):
        world.levels[self.pin] = level


class PulseIn(Claim):
    """`world.pulses` holds each duration with the time at which it ends."""

    def __init__(self, pin, maxlen, idle_state):
        super().__init__(pin)
        assert idle_state

    def __len__(self):
        return sum(1 for end_us, _ in world.pulses if end_us <= world.now_us)

    def popleft(self):
        return world.pulses.pop(0)[1]


def neopixel_write(line, data):
    # With interrupts masked, a short pulse that is under way is measured wrongly.
    for pulse in world.pulses:
        if pulse[0] - pulse[1] <= world.now_us < pulse[0] and pulse[1] < 2000:
            pulse[1] = 3000
    assert line.pin == "NEOPIXEL"
    world.tell("l", 0, data)


class AudioOut(Claim):
    def play(self, sample, loop):
        wave = sample.wave
        assert loop and sample.sample_rate <= 350000
        high = sum(1 for level in wave if level > 0x8000) * 1024 // len(wave)
        if world.levels["SPEAKER_ENABLE"]:
            world.tell("t", 0, struct.pack("<HH", sample.sample_rate // len(wave), high))

    def stop(self):
        world.tell("t", 0, bytes(4))


class PDMIn(Claim):
    def __init__(self, clock, data, sample_rate, bit_depth):
        super().__init__(clock)
        assert sample_rate >= 16000 and bit_depth == 16
        self.sample_rate = sample_rate
        world.tell("m", 1)

    def record(self, samples, count):
        for at in range(count):
            samples[at] = 0x8000 + (world.loudness // 2 if at & 8 else -(world.loudness // 2))
        world.sleep_us(count * 1000000 // self.sample_rate)

    def deinit(self):
        super().deinit()
        world.tell("m", 0)


class Console:
    def __init__(self):
        self.unread = bytearray()

    @property
    def in_waiting(self):
        while len(self.unread) < 128 and world.has_input():
            self.unread += world.read(1)
        return len(self.unread)

    def read(self, count):
        data, self.unread = self.unread[:count], self.unread[count:]
        return bytes(data)


def make(platform):
    world.us_per_byte = 60
    pins = PINS.split() + ["A%d" % number for number in range(8)]
    return {
        "sys": world.fake_sys("circuitpython", platform),
        "array": array,
        "time": Module(sleep=lambda seconds: world.sleep_us(int(seconds * 1000000))),
        # It wraps a few seconds into each test.
        "supervisor": Module(ticks_ms=lambda: (world.now_us // 1000 - 5000) & 0x1FFFFFFF),
        "board": Module(**{pin: pin for pin in pins}),
        "digitalio": Module(DigitalInOut=DigitalInOut, Pull=Module(DOWN="down")),
        "neopixel_write": Module(neopixel_write=neopixel_write),
        "pulseio": Module(PulseIn=PulseIn),
        "audioio": Module(AudioOut=AudioOut),
        "audiocore": Module(RawSample=lambda wave: Module(wave=wave, sample_rate=8000)),
        "audiobusio": Module(PDMIn=PDMIn),
        "usb_cdc": Module(console=Console()),
    }
