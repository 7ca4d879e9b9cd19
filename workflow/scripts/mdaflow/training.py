"""What a method file imports. `mdaflow.contract.training` states the contract."""

from mdaflow.contract.training import Count, Fraction, NonNegative, Positive, Training

__all__ = ["Count", "Fraction", "NonNegative", "Positive", "Training"]
