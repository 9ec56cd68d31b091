"""Running a command, and measuring its time and the memory of all its processes."""

import contextlib
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

TOPICTREE = shutil.which("topictree", path=Path(sys.executable).parent) or "topictree"
_SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the highest sum of resident memory seen; 0 for a run too short to be sampled


def measure(command: Sequence[str | Path]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    samples = [0]
    has_ended = threading.Event()

    def sample() -> None:
        while not has_ended.wait(_SAMPLE_SECONDS):
            with contextlib.suppress(psutil.Error):
                main = psutil.Process(process.pid)
                samples.append(sum(each.memory_info().rss for each in (main, *main.children(recursive=True))))

    threading.Thread(target=sample).start()
    status = process.wait()
    seconds = time.perf_counter() - start
    has_ended.set()
    if status != 0:
        raise SystemExit(f"{' '.join(map(str, command))} ended with status {status}.")
    return Cost(seconds, max(samples) / 1e6)
