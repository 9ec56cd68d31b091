"""Spreading work on many pages over processes."""

import atexit
import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .errors import TopicTreeError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

# Told the name of the step, how many items are done, and how many there are.
Progress = Callable[[str, int, int], None]

# Below this many pages, starting processes costs more than it saves. A page counts once more for so many bytes.
_PARALLEL_FROM = 600
_BYTES_LIKE_A_PAGE = 25_000
_SIZES_SAMPLED = 1000
_SMALLEST_CHUNK, _LARGEST_CHUNK = 10, 50
# With fewer for each process, some would stand idle while the last chunk is done.
_CHUNKS_EACH = 32
# Two keep a worker busy while this process, which hands them out, is at work itself.
_GIVEN_AHEAD = 2
_IDLE_SECONDS = 60
_BEFORE_QUEUES_CLOSE = 100
# A worker keeps the memory that it once needed. After this many pages, a new one costs little beside them.
_RETIRE_AFTER = 5000


def no_progress(step: str, done: int, total: int) -> None:
    """The `Progress` of a run that nobody watches."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """A site is millions of objects that all stay in use, and searching them for cycles again and again is slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def process_count(jobs: int | None, folder: Path, pages: Sequence[str]) -> int:
    """How many processes pay for work on these files of a folder, unless the user has said."""
    if jobs is not None:
        return jobs if len(pages) > 2 * _LARGEST_CHUNK else 1
    step = len(pages) // _SIZES_SAMPLED + 1
    load = len(pages) + step * sum(_size(f"{folder}/{page}") for page in pages[::step]) // _BYTES_LIKE_A_PAGE
    if load < _PARALLEL_FROM:
        return 1
    import loky

    return min(int(loky.cpu_count()), load // (_PARALLEL_FROM // 2), len(pages) // _SMALLEST_CHUNK + 1)


def _size(file: str) -> int:
    with suppress(OSError):
        return os.stat(file).st_size  # noqa: PTH116
    return 0


def run_each(
    task: Callable[[Item], Result], items: Sequence[Item], *, processes: int, step: str, progress: Progress
) -> Iterator[Result]:
    """The result of `task` for each item, in order. The task, the items and the results must pickle."""
    done = 0
    for results in _run_chunks(partial(_run_chunk, task), _chunks(items, processes), processes):
        yield from results
        done += len(results)
        progress(step, done, len(items))


def _run_chunks(
    run: Callable[[Sequence[Item]], Result], chunks: list[Sequence[Item]], processes: int
) -> Iterator[Result]:
    if processes == 1:
        yield from map(run, chunks)
        return
    from concurrent.futures import ThreadPoolExecutor

    # What the pool has been given cannot be taken back, so threads hand it only a few chunks at a time.
    with ThreadPoolExecutor(_GIVEN_AHEAD * (processes - 1)) as threads, _pool(processes - 1) as pool:
        try:
            queued = [threads.submit(lambda own: pool.submit(run, own).result(), chunk) for chunk in chunks]
            yield from _helping(run, chunks, queued)
            if sum(map(len, chunks)) > _RETIRE_AFTER:
                pool.shutdown()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def _helping(
    run: Callable[[Sequence[Item]], Result], chunks: list[Sequence[Item]], queued: "list[Future[Result]]"
) -> Iterator[Result]:
    """The results in order. Instead of waiting for one, this process takes a chunk that no worker has begun."""
    own: dict[int, Result] = {}
    waiting = deque(enumerate(queued))
    queued.clear()  # or every result would stay in memory to the end
    untaken = deque(waiting)
    while waiting:
        number, future = waiting.popleft()
        while untaken and (untaken[0][0] <= number or not future.done()):
            other, its_future = untaken.popleft()
            if its_future.cancel():
                own[other] = run(chunks[other])
        yield own.pop(number) if number in own else future.result()


def _chunks(items: Sequence[Item], processes: int) -> list[Sequence[Item]]:
    size = min(max(len(items) // (processes * _CHUNKS_EACH), _SMALLEST_CHUNK), _LARGEST_CHUNK)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _run_chunk(task: Callable[[Item], Result], chunk: Sequence[Item]) -> list[Result]:
    with collector_paused():
        return [task(item) for item in chunk]


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Workers inherit this, which covers the moments before their initializer runs."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@cache
def _lifeline() -> tuple["Connection", "Connection"]:
    """A pipe on which nothing is sent. The system closes it when this process ends, however that comes."""
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _start_worker(lifeline: "Connection") -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _wait_for_queue() -> None:
    """loky's queue frees its semaphores in a thread of its own, and warns of a leak if we exit before that."""
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(timeout=0.5)


@contextmanager
def _pool(workers: int) -> Iterator["Executor"]:
    """Running workers, which stay for the next use unless the work fails."""
    # loky's workers neither inherit the caller's threads, as forked ones do, nor run its main script again.
    import multiprocessing.util

    import loky

    # Ctrl-C reaches every process of the terminal. Only the main one answers it, by ending the others.
    executor = loky.get_reusable_executor(
        max_workers=workers,
        timeout=_IDLE_SECONDS,
        initializer=_start_worker,
        initargs=(_lifeline()[0],),
    )
    atexit.unregister(_wait_for_queue)
    atexit.register(_wait_for_queue)
    # A process of `multiprocessing` waits for its children as it ends, which ours would make last a minute.
    if multiprocessing.parent_process() is not None:
        multiprocessing.util.Finalize(None, executor.shutdown, exitpriority=_BEFORE_QUEUES_CLOSE)
    try:
        with _ctrl_c_ignored():  # the first task starts the workers
            executor.submit(int)
        yield executor
    except loky.BrokenProcessPool as error:
        executor.shutdown(kill_workers=True)
        raise TopicTreeError(
            "A worker process died, most likely for want of memory. Run the command again with --jobs 1."
        ) from error
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise
