"""A studio in a process of its own, as a user starts it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

PUZZLE = str(Path(sys.executable).with_name("puzzle"))


@contextmanager
def studio(path, *options):
    command = [PUZZLE, "studio", str(path), "--no-browser", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(3))
            address = re.search(r"http://(127\.0\.0\.1:(\d+))/([\w-]+)/\S*", printed)
            assert address, printed
            url, host, port, secret = address[0], *address.groups()
            yield SimpleNamespace(url=url, host=host, port=int(port), secret=secret, process=process, folder=Path(path))
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()
