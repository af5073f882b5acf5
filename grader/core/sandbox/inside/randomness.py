"""Unseeded draws that are the same in every worker, and still differ from one to the next."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import numpy.random.bit_generator

_stdlib: Any = random
_system: Any = os
_bits: Any = numpy.random.bit_generator


def fix_randomness() -> None:
    entropy, seed = random.Random(0), random.Random.seed

    def seed_without_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(64) if a is None else a, version)

    _stdlib.Random.seed = seed_without_entropy
    _stdlib.seed = _stdlib.random.__self__.seed
    _bits.randbits = entropy.getrandbits
    _system.urandom = _stdlib._urandom = entropy.randbytes  # the second for `secrets`
    random.seed(0)
    np.random.seed(0)


def states() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()


def set_states(states: tuple[Any, Any]) -> None:
    random.setstate(states[0])
    np.random.set_state(states[1])


def seeded_states(seed: int) -> tuple[Any, Any]:
    return random.Random(seed).getstate(), np.random.RandomState(seed).get_state()


@contextmanager
def drawing_from(own: list[Any]) -> Iterator[None]:
    """The global generators go on from the states in `own`, and leave theirs there."""
    others = states()
    set_states((own[0], own[1]))
    try:
        yield
    finally:
        own[:] = states()
        set_states(others)


@contextmanager
def fixed_randomness() -> Iterator[None]:
    """For a student's kernel, which then goes on from where it was."""
    sources = random.Random.seed, random.seed, _bits.randbits, os.urandom, _stdlib._urandom
    before = states()
    fix_randomness()
    try:
        yield
    finally:
        _stdlib.Random.seed, _stdlib.seed, _bits.randbits, *urandoms = sources
        _system.urandom, _stdlib._urandom = urandoms
        set_states(before)
