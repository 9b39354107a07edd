"""JSON lines to and from the judge, and the standard streams that the student's code sees."""

import io
import json
import os
import sys
from typing import Any

Message = dict[str, Any]

ENDED: Message = {"ended": True}
WROTE: Message = {"ended": True, "wrote": True}  # The example wrote some of the output itself.


def clean(text: str) -> str:
    """Escapes lone surrogates, as doctest does before it compares output."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


class Channel:
    def __init__(self) -> None:
        self._requests = open(3, "rb")
        self._replies = open(4, "wb")
        self._encode = json.JSONEncoder(allow_nan=False).encode
        self._decode = json.JSONDecoder().decode
        self._told: set[tuple[str, str]] = set()
        # doctest sees only sys.stdout, so other writes to descriptor 1 go to standard error.
        self._printed = os.dup(1)
        os.dup2(2, 1)
        self.stdout = self._open_output()
        sys.stdin = _NoInput(self)

    def capture_output(self) -> None:
        if self.stdout.closed:
            self.stdout = self._open_output()
        sys.stdout = self.stdout

    def _open_output(self) -> io.TextIOWrapper:
        return open(self._printed, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)

    def receive(self) -> Message:
        line = self._requests.readline()
        if not line:
            os._exit(0)
        message: Message = self._decode(line.decode())
        return message

    def send(self, message: Message) -> None:
        if not self.stdout.closed:
            self.stdout.flush()
        if message is WROTE:
            line = '{"ended":true,"wrote":true}'
        else:
            line = '{"ended":true}' if message == ENDED else self._encode(message)
        self._replies.write(line.encode() + b"\n")
        self._replies.flush()

    def tell(self, event: str, name: str = "", **details: object) -> None:
        """Sends an event immediately, so that a crash cannot lose it, and at most once per step."""
        if (event, name) not in self._told:
            self.send({"event": event, "name": clean(name), **details})
            self._told.add((event, name))

    def mention(self, event: str) -> None:
        """Like tell(), but the event stays in the buffer until the next message is sent."""
        if (event, "") not in self._told:
            self._replies.write(b'{"event":"%s","name":""}\n' % event.encode())
            self._told.add((event, ""))

    def begin_step(self) -> None:
        self._told.clear()


class _NoInput(io.TextIOWrapper):
    def __init__(self, channel: Channel) -> None:
        super().__init__(io.BytesIO(), "utf-8")
        self._channel = channel

    def read(self, size: int | None = -1, /) -> str:
        self._channel.tell("input")
        return ""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.read()
