import shutil
import subprocess
from contextlib import contextmanager

import pytest

needs_prlimit = pytest.mark.skipif(not shutil.which("prlimit"), reason="prlimit is not installed")


@contextmanager
def full_disk(process):
    """The system refuses every write that this process makes to a file."""
    subprocess.run(["prlimit", f"--pid={process.pid}", "--fsize=0:"], check=True)
    try:
        yield
    finally:
        subprocess.run(["prlimit", f"--pid={process.pid}", "--fsize=unlimited:"], check=True)
