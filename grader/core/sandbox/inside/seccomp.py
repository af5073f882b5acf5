"""The system calls that numerical code needs. Any other fails with EPERM."""

import ctypes
import errno
import fcntl
import os
import struct
import tempfile
import termios
from contextlib import suppress
from typing import Any

from grader.core.sandbox.inside.landlock import libc

PR_SET_SECCOMP, SECCOMP_MODE_FILTER, INSTRUCTION_BYTES = 22, 2, 8
CLONE_THREAD = 0x10000
OPTIMIZE, AS_A_TREE = 8, 2

FILES = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate
    fsync fdatasync stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir
    unlink unlinkat rename renameat renameat2 poll ppoll select pselect6
"""
MEMORY = "brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy"
THREADS = """
    futex set_robust_list set_tid_address rseq membarrier sched_yield sched_getaffinity getcpu
    exit exit_group restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
"""
CLOCKS = """
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    pause alarm setitimer getitimer
"""
IDENTITY = "getpid gettid getppid getuid geteuid getgid getegid getrlimit uname sysinfo getrandom"
# For another interpreter. Landlock says which file it may be, and there is still no new process.
TO_EXECUTE = "execve arch_prctl rt_sigtimedwait"


class Filter:
    """Built once, and loaded by each worker, which reports it if this machine has no seccomp."""

    def __init__(self, more: str = "") -> None:
        self._program, self._problem = b"", ""
        try:
            with tempfile.TemporaryFile() as file:
                _build(more).export_bpf(file)
                file.seek(0)
                self._program = file.read()
        except (ImportError, OSError, RuntimeError) as error:
            self._problem = str(error)

    def load(self) -> None:
        """Not by libseccomp, which would compile it again in each worker."""
        if not self._program:
            raise OSError(0, self._problem, "libseccomp")
        code = ctypes.create_string_buffer(self._program)
        program = struct.pack("HP", len(self._program) // INSTRUCTION_BYTES, ctypes.addressof(code))
        if libc.prctl(PR_SET_SECCOMP, ctypes.c_long(SECCOMP_MODE_FILTER), program) != 0:
            raise OSError(0, os.strerror(ctypes.get_errno()), "seccomp")


def _build(more: str) -> Any:
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arch, Arg, SyscallFilter, resolve_syscall

    calls = SyscallFilter(ERRNO(errno.EPERM))
    with suppress(OSError):  # before libseccomp 2.5
        calls.set_attr(OPTIMIZE, AS_A_TREE)  # in each worker, Linux tries it on every system call

    def allow(name: str, *conditions: Any) -> None:
        if resolve_syscall(Arch.NATIVE, name) >= 0:  # aarch64 has no `open`, for one
            calls.add_rule(ALLOW, name, *conditions)

    for name in " ".join([FILES, MEMORY, THREADS, CLOCKS, IDENTITY, more]).split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty a file that is only readable.
        allow(name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC))
    # Threads, not processes. clone3 hides its flags, and libc falls back to clone without it.
    allow("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read its own limits
    for request in ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD", "F_DUPFD_CLOEXEC"):
        allow("fcntl", Arg(1, EQ, getattr(fcntl, request)))
    for request in ("FIOCLEX", "FIONCLEX", "FIONBIO", "TCGETS"):
        allow("ioctl", Arg(1, EQ, getattr(termios, request)))
    return calls
