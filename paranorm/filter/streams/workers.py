"""Map a function over a stream on several processes, keeping the order.

Each worker has its own pipes, so the death of a worker, or of the parent, shows as the end of a pipe. A pool's
shared queue can hang instead.
"""

import itertools
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from paranorm.errors import ParanormError


def ordered_map[Item, Result](function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    # Forking shares the automaton instead of building it again.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    connections: list[Connection] = []
    workers = []
    for _ in range(jobs):
        ours, theirs = context.Pipe()
        connections.append(ours)
        workers.append(context.Process(target=_serve, args=(function, theirs, connections), daemon=True))
        workers[-1].start()
        theirs.close()

    # Reading has its own thread, so that finished results go out while the input is silent.
    due: SimpleQueue[Connection | Exception | None] = SimpleQueue()
    threading.Thread(target=_deal, args=(items, connections, due), daemon=True).start()
    try:
        while source := due.get():
            try:
                result = source if isinstance(source, Exception) else source.recv()
            except EOFError, OSError:
                raise ParanormError("a worker process died: the output is incomplete") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _deal(items: Iterable[Any], connections: list[Connection], due: SimpleQueue[Connection | Exception | None]) -> None:
    try:
        for item, connection in zip(items, itertools.cycle(connections)):
            due.put(connection)
            with suppress(OSError):  # the parent finds the dead worker when it asks for this result
                connection.send(item)
        due.put(None)
    except Exception as error:
        due.put(error)


def _serve(function: Callable[[Any], Any], connection: Connection, parent_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for inherited in parent_ends:
        inherited.close()
    with suppress(EOFError, OSError):
        while True:
            item = connection.recv()
            try:
                connection.send(function(item))
            except ParanormError as error:
                connection.send(error)
