"""A worker sees the hidden cases. Without Landlock it is not confined, and could send them out."""

import errno
import socket


def go_offline() -> bool:
    """For this process and all that it starts. Return whether the kernel agreed."""
    try:
        from pyseccomp import ALLOW, ERRNO, NE, Arg, SyscallFilter

        calls = SyscallFilter(ALLOW)
        calls.add_rule(ERRNO(errno.EPERM), "socket", Arg(0, NE, socket.AF_UNIX))
        calls.add_rule(ERRNO(errno.EPERM), "io_uring_setup")  # it can open sockets too
        calls.load()
    except (ImportError, OSError, RuntimeError):
        return False
    return True
