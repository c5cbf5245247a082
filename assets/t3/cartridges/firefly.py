# T3 Cartridge
# 0.15  000000 204000 000000  000000 000000 000000  000000 000000 000000
# 0.15  000000 040800 000000  204000 000000 000000  000000 000000 000000
# 0.15  000000 000000 000000  040800 000000 000000  000000 204000 000000
# 0.15  000000 000000 000000  000000 000000 204000  000000 040800 000000

# A firefly circles the jar. Press A as it passes the blue LED.
# Each catch makes it quicker and turns it round. Three misses end the game.
import t3

RING = (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)
FIREFLY, NET, CAUGHT, MISSED = (50, 90, 0), (0, 6, 50), (90, 90, 90), (90, 0, 0)
LIVES = (30, 0, 0), (24, 12, 0), (0, 14, 0)


def fill(color: tuple) -> None:
    for led in range(9):
        t3.display[led] = color


def beep(pitch: int, seconds: float) -> "t3.Task":
    t3.tone(pitch)
    yield seconds
    t3.tone(0)


def chase(place: int, net: int, way: int, pace: float, lives: int) -> "t3.Task":
    """Flies until A is pressed, and gives the place where that was."""
    while True:
        fill((0, 0, 0))
        t3.display[1, 1] = LIVES[lives - 1]
        t3.display[RING[(place - way) % 8]] = 3, 6, 0
        t3.display[RING[net]] = NET
        t3.display[RING[place]] = FIREFLY
        left = pace
        while left > 0.001:
            info = yield t3.wait_for_input(timeout=left, buttons=[t3.a])
            if info.pressed[t3.a]:
                return place
            left -= info.elapsed
        place = (place + way) % 8


def show_score(score: int) -> "t3.Task":
    """Counts the catches, nine to a colour."""
    fill((0, 0, 0))
    for count in range(score):
        t3.display[count % 3, count % 9 // 3] = t3.hls_to_rgb(0.25 + count // 9 / 4, 0.18, 1)
        yield from beep(min(330 + 25 * count, 1000), 0.06)
        yield 0.06
    yield 1.5


def main() -> "t3.Task":
    yield 0
    while True:
        place, way, score, lives = 0, 1, 0, 3
        while lives:
            net = (place + way * t3.randrange(3, 7)) % 8
            place = yield from chase(place, net, way, 0.06 + 0.3 * 0.88**score, lives)
            if place == net:
                score, way = score + 1, -way
                t3.display[RING[place]] = CAUGHT
                yield from beep(min(440 + 30 * score, 1000), 0.12)
            else:
                lives -= 1
                t3.display[RING[place]] = MISSED
                yield from beep(110, 0.4)
        print("Caught", score)
        yield from show_score(score)
