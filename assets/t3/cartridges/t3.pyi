"""The module that a T3 cartridge imports. Put this file beside one for an editor's hints."""

from collections.abc import Generator, Iterable, Sequence
from typing import Any, NoReturn

Color = tuple[int, int, int]
# An index along the chain, from right to left in each row; or (column, row) from the top left.
Position = float | Sequence[float]
# A generator that yields seconds, or what wait_for_input gives.
Task = Generator[float | InputWait | None, Waking, Any]

class Pin:
    def value(self) -> int:
        """0 while the button is pressed."""
    def __call__(self) -> int: ...

class Button:
    number: int
    mask: int
    pin: Pin
    @property
    def value(self) -> bool:
        """Whether it is down."""

class Buttons:
    def __getitem__(self, button: Button) -> bool: ...

class Waking:
    """What a yield gives back. The edges are those since this task's last yield."""

    elapsed: float
    elapsed_ms: int
    pressed: Buttons
    released: Buttons
    held: Buttons

class InputWait: ...

class Display:
    def __getitem__(self, position: Position) -> Color: ...
    def __setitem__(self, position: Position, color: Iterable[int]) -> None: ...
    def anim_pixel(self, pos: Position, r: int, g: int, b: int, steps: int = 20) -> Task:
        """A fade, a step every 1/60 s. It does nothing until it is started or yielded from."""
    def show_image(self, data: Sequence[int]) -> None:
        """27 bytes: green, red and blue for each LED of the chain."""

class Machine:
    def reset(self) -> NoReturn:
        """Ends the cartridge."""

display: Display
machine: Machine
left: Button
right: Button
up: Button
down: Button
a: Button
b: Button

def start_task(generator: Task) -> None:
    """Runs it to its first yield, whose value is dropped."""

def wait_for_input(
    *, timeout: float | None = None, buttons: Iterable[Button] | None = None
) -> InputWait:
    """Yield this to wait for a press or a release."""

def hls_to_rgb(h: float, l: float, s: float) -> Color:  # noqa: E741
    """Hue, lightness and saturation are 0 to 1, and the hue wraps."""

def random_uniform(a: float, b: float) -> float:
    """One of 256 values, from a up to but not including b."""

def randrange(a: int, b: int) -> int:
    """From a up to but not including b."""

def tone(pitch: float, duty: float = 512) -> None:
    """Sounds until the next call. The pitch is in Hz, and 0 is silence; the duty is 0 to 1024."""

def listdir(path: str = "") -> list[str]:
    """The cartridge's own modules and packages."""

def run() -> None:
    """On import, runs the tasks that have been started, in place of main."""
