# T3 Cartridge
# 0.5  000000 302000 000000  302000 302000 302000  000000 302000 000000
# 0.2  000000 302000 000000  302000 303060 302000  000000 302000 000000
# 0.7  000000 000000 000000  000000 000000 000000  000000 000000 000000

# Put every light out. A flips the light under the cursor, and its neighbours.
# Each puzzle takes one more flip than the last, up to six. B starts the puzzle again.
import t3

CELLS = [(x, y) for y in range(3) for x in range(3)]
MOVES = {t3.left: (-1, 0), t3.right: (1, 0), t3.up: (0, -1), t3.down: (0, 1)}
LIT, DARK = (60, 36, 0), (0, 0, 0)
CURSOR_LIT, CURSOR_DARK = (90, 90, 90), (0, 6, 40)


def cross(x: int, y: int) -> set:
    return {cell for cell in CELLS if abs(cell[0] - x) + abs(cell[1] - y) <= 1}


def puzzle(flips: int) -> set:
    # On this board no two sets of flips give the same lights, so it takes exactly this many.
    lights, cells = set(), list(CELLS)
    for _ in range(flips):
        lights ^= cross(*cells.pop(t3.randrange(0, len(cells))))
    return lights


def draw(lights: set, cursor: "tuple | None") -> None:
    for cell in CELLS:
        if cell == cursor:
            t3.display[cell] = CURSOR_LIT if cell in lights else CURSOR_DARK
        else:
            t3.display[cell] = LIT if cell in lights else DARK


def play(*pitches: int) -> "t3.Task":
    yield 0
    for pitch in pitches:
        t3.tone(pitch, 256)
        yield 0.07
    t3.tone(0)


def solve(start: set) -> "t3.Task":
    lights, (x, y), flips, blink = set(start), (1, 1), 0, True
    while lights:
        draw(lights, (x, y) if blink else None)
        info = yield t3.wait_for_input(timeout=0.35)
        blink = not blink or info.elapsed < 0.35
        for button, (dx, dy) in MOVES.items():
            if info.pressed[button]:
                x, y = (x + dx) % 3, (y + dy) % 3
        if info.pressed[t3.a]:
            lights ^= cross(x, y)
            flips += 1
            t3.start_task(play(660 - 40 * len(lights)))
        if info.pressed[t3.b]:
            lights = set(start)
    return flips


def main() -> "t3.Task":
    yield 0
    level = 1
    while True:
        needed = min(level, 6)
        flips = yield from solve(puzzle(needed))
        print("Puzzle", level, "took", flips, "flips; the best is", needed)
        t3.start_task(play(523, 659, 784, 988) if flips == needed else play(523, 659))
        for number, cell in enumerate(CELLS):
            t3.display[cell] = t3.hls_to_rgb(number / 9 if flips == needed else 1 / 3, 0.2, 1)
            t3.start_task(t3.display.anim_pixel(cell, 0, 0, 0, 40))
            yield 0.05
        yield 0.8
        level += 1
