"""Gradient descent by Adam (Kingma and Ba, 2015)."""

import numpy as np


class Adam:
    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def descend(self, gradient: np.ndarray, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient * gradient - self._square)
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self.weights -= rate * self._mean / (np.sqrt(self._square + 1e-16))
