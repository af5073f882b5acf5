"""Exercise 16 in a terminal: `python -m reference.td6_game`. The statement prints `play` too."""

from collections.abc import Callable
from math import comb

import numpy as np

from reference.td6 import predict_bits


def play(predictor: Callable[[np.ndarray], np.ndarray]) -> None:
    """The predictor guesses each bit that you type, before it sees that bit."""
    bits = np.random.default_rng().integers(2, size=100).tolist()  # the flush-out
    hits = rounds = 0
    print("Type 0s and 1s at random, one or several a line. q ends the game.")
    while rounds < 200:
        try:
            line = "".join(input("> ").split())
        except (EOFError, KeyboardInterrupt):
            break
        if line.lower() == "q":
            break
        if set(line) - {"0", "1"}:
            print("Only 0, 1 or q.")
            continue
        for bit in map(int, line[: 200 - rounds]):
            guess = int(np.ravel(predictor(np.array([*bits, 0.0])))[-1] > 0)
            bits.append(bit)
            hits, rounds = hits + (guess == bit), rounds + 1
            print(f"You: {bit}. Network: {guess}. Guessed: {hits}/{rounds}.")
    luck = sum(comb(rounds, k) for k in range(hits, rounds + 1)) / 2**rounds
    print(f"\nGuessed: {hits}/{rounds}. Chance of at least as many against a coin: {luck:.2g}.")


if __name__ == "__main__":
    play(predict_bits)
