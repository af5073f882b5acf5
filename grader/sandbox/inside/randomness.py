"""Unseeded draws that are the same in every worker, and still differ from one to the next."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import numpy.random.bit_generator


@contextmanager
def fixed_randomness() -> Iterator[None]:
    entropy, seed = random.Random(0), random.Random.seed
    stdlib: Any = random
    system: Any = os
    bits: Any = numpy.random.bit_generator

    def seed_without_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(64) if a is None else a, version)

    before = seed, random.seed, bits.randbits, random.getstate(), np.random.get_state()
    stdlib.Random.seed = seed_without_entropy
    stdlib.seed = stdlib.random.__self__.seed
    bits.randbits = entropy.getrandbits
    urandom, system.urandom = os.urandom, entropy.randbytes
    stdlib._urandom = entropy.randbytes  # for `secrets`
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:  # a student's kernel goes on from where it was
        stdlib.Random.seed, stdlib.seed, bits.randbits = before[:3]
        system.urandom = stdlib._urandom = urandom
        random.setstate(before[3])
        np.random.set_state(before[4])
