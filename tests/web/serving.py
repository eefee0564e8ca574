import re
import subprocess
from contextlib import contextmanager

from conftest import STARHOP


@contextmanager
def serving(*arguments):
    """Yields the address of a server of its own."""
    with subprocess.Popen([STARHOP, "play", "--port", "0", *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.kill()
