"""What `link.py` needs of a board. Only the type checker reads this file."""

from typing import Protocol

from link import Agent, Session


class Board(Protocol):
    greeting: bytes
    """The body of the `G` packet."""

    def now(self) -> int:
        """Milliseconds, wrapping at a power of two."""
        ...

    def pump(self, agent: Agent) -> None:
        """Passes on what has arrived, and sees that `agent.watch` is called often."""

    def start(self, settings: list[int]) -> bytes:
        """Takes the pins, and gives the body of the `A` packet."""
        ...

    def show(self, flags: int, pitch: int, duty: int, leds: bytes) -> None:
        """Carries out an `S` packet."""

    def feed(self, data: bytes) -> None:
        """Takes the next bytes of the screen stream."""

    def sense(self, session: Session, now: int) -> None:
        """Tells the session of buttons, cards and the like."""

    def rest(self) -> None:
        """Goes dark and mute."""

    def close(self) -> None:
        """Lets go of the hardware."""
