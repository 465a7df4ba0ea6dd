import re
from pathlib import Path


def peak_memory_bytes():
    """Linux only. getrusage would include the memory of the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
