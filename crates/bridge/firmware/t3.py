"""The T3's agent, for MicroPython 1.8 and later on the ESP8266.

Old firmware cannot poll its input, so the agent waits for a line while a timer does the rest.
"""

import sys
import time

import machine
import neopixel

from link import MAX_LINE, Agent, Session

MAX_PWM_HZ = 1000


class T3:
    greeting = b"\x01\x01\x05\xf0\x00"

    def __init__(self) -> None:
        self.timer = machine.Timer(-1)
        self.piezo = None  # type: machine.PWM | None

    def now(self) -> int:
        # The stubs hide that ticks are integers; `since` allows for their wrapping.
        return time.ticks_ms()  # pyright: ignore[reportReturnType]

    def pump(self, agent: Agent) -> None:
        agent.receive(sys.stdin.buffer.readline(MAX_LINE))

    def start(self, settings: "list[int]") -> bytes:
        pin = machine.Pin
        if self.piezo:
            self.piezo.deinit()
        self.strip = neopixel.NeoPixel(pin(settings[0], pin.OUT), 9)
        self.piezo = machine.PWM(pin(settings[1], pin.OUT))
        self.buttons = [pin(number, pin.IN, pin.PULL_UP) for number in settings[2:8]]
        self.leds, self.tone = b"", (-1, -1)
        self.rest()
        return bytes(8)

    def show(self, flags: int, pitch: int, duty: int, leds: bytes) -> None:
        if leds != self.leds:
            for cell in range(9):
                red, green, blue = leds[3 * cell : 3 * cell + 3]
                # Each row is wired from the right.
                self.strip[cell + 2 - cell % 3 * 2] = (red, green, blue)
            self.strip.write()
            self.leds = leds
        if (pitch, duty) != self.tone and self.piezo:
            self.tone = (pitch, duty)
            while pitch > MAX_PWM_HZ:
                pitch >>= 1
            if pitch:
                self.piezo.freq(pitch)
            self.piezo.duty(min(duty, 1023))

    def feed(self, data: bytes) -> None:
        raise ValueError("a T3 has no screen")

    def sense(self, session: Session, now: int) -> None:
        held = 0
        for bit, button in enumerate(self.buttons):
            if not button.value():
                held |= 1 << bit
        session.hold(held, now)

    def rest(self) -> None:
        self.show(0, 0, 0, bytes(27))

    def close(self) -> None:
        self.timer.deinit()
        if self.piezo:
            self.piezo.deinit()


def main() -> None:
    board = T3()
    agent = Agent(board)
    board.timer.init(period=5, mode=machine.Timer.PERIODIC, callback=lambda _: agent.watch())
    agent.run()
