"""An RC522's registers, with the ISO 14443-A card whose UID is `world.card` in its field."""

import world


def crc_a(data):
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return bytes((crc & 255, crc >> 8))


# The halt frame, as the standard gives it.
assert crc_a(b"\x50\x00") == b"\x57\xcd"


class Chip:
    def __init__(self):
        self.registers, self.fifo = {}, b""
        self.card, self.state, self.level = None, "idle", 0

    def transfer(self, data):
        register = data[0] >> 1 & 63
        if data[0] & 128:
            return self.read(register)
        for value in data[1:]:
            self.write(register, value)
        return 0

    def read(self, register):
        if register == 9:
            value, self.fifo = self.fifo[0], self.fifo[1:]
            return value
        return len(self.fifo) if register == 10 else self.registers.get(register, 0)

    def write(self, register, value):
        registers = self.registers
        if register == 9:
            self.fifo += bytes((value,))
        elif register == 10 and value & 128:
            self.fifo = b""
        elif register == 4:
            registers[4] = registers.get(4, 0) & ~value
        else:
            registers[register] = value
        is_radiating = registers.get(0x14, 0) & 3 == 3 and registers.get(0x15) == 0x40
        if register == 13 and value & 128 and registers.get(1) == 0x0C:
            self.fifo = self.ask_card(self.fifo, value & 7) if is_radiating else b""
            registers[4] = 0x60 if self.fifo else 0x40

    def ask_card(self, frame, last_bits):
        if world.card != self.card:
            self.card, self.state = world.card, "idle"
        if not self.card or self.state == "halted":
            return b""
        state, self.state = self.state, "idle"
        if state == "idle" and (frame, last_bits) == (b"\x26", 7):
            self.state, self.level = "ready", 0
            return b"\x04\x00"
        if state == "active" and frame == b"\x50\x00\x57\xcd":
            self.state = "halted"
        return self.cascade(frame) if state == "ready" and last_bits == 0 else b""

    def cascade(self, frame):
        rest = self.card[3 * self.level :]
        part = rest if len(rest) == 4 else b"\x88" + rest[:3]
        part += bytes((part[0] ^ part[1] ^ part[2] ^ part[3],))
        command = bytes((0x93 + 2 * self.level,))
        if frame == command + b"\x20":
            self.state = "ready"
            return part
        if frame[:-2] == command + b"\x70" + part and frame[-2:] == crc_a(frame[:-2]):
            self.state, answer = ("active", b"\x08") if len(rest) == 4 else ("ready", b"\x04")
            self.level += 1
            return answer + crc_a(answer)
        return b""
