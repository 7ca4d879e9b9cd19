"""Similarity kernel fusion (Jiang et al. 2018; MDSCMF eq. 12-17)."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.similarity.neighbours import Graph, nearest, reciprocal, rows_of, scaled, undirected
from mdaflow.stopping import steps, tolerance_for

Item = TypeVar("Item")

# A bound on the distance to eq. 14's fixed point, relative to the largest normalised entry.
TOLERANCE = 1e-3
MOST_STEPS = 400


def fuse(kernels: Sequence[Matrix], neighbours: int = 36, tau: float = 0.1) -> Graph:
    """Eq. 16-17: the overall kernel, whole between mutual neighbours, halved if one-sided."""
    overall = overall_kernel(kernels, neighbours, tau)
    chosen = nearest(overall, neighbours)
    chosen.data[:] = 0.5
    fused: Graph = chosen + chosen.T
    fused.data *= overall.take(rows_of(fused) * len(overall) + fused.indices)
    return fused


def overall_kernel(kernels: Sequence[Matrix], neighbours: int, tau: float) -> Matrix:
    """Eq. 12-15, at the fixed point of eq. 14.

    Each kernel starts at eq. 14's constant term and is updated from the others' newest values.
    The neighbour kernels' rows sum to 1, so every update shrinks the error by tau.
    """
    turns = range(len(kernels))
    normalised = [kernel * reciprocal(kernel.sum(axis=0)) for kernel in kernels]
    graphs = [nearest(kernel, neighbours) for kernel in kernels]
    graphs = [scaled(graph, reciprocal(graph.sum(axis=1))) for graph in graphs]
    current = [_mean(_others(normalised, turn)) for turn in turns]
    constants = [(1 - tau) * kernel for kernel in current]
    errors = [tau for _ in turns]
    for step in steps("Similarity kernel fusion", MOST_STEPS):
        turn = step % len(kernels)
        graph = graphs[turn]
        current[turn] = (tau * graph) @ (graph @ _mean(_others(current, turn)).T).T
        current[turn] += constants[turn]
        errors[turn] = tau * fmean(_others(errors, turn))
        if step >= len(kernels) - 1 and fmean(errors) <= tolerance_for(kernels[0], TOLERANCE):
            break
    return _mean(current)


def rescaled(graph: Graph) -> Graph:
    """D^-1/2 S D^-1/2 of the symmetric part, less its diagonal. Fused entries are tiny."""
    both = undirected(graph)
    factors = np.sqrt(reciprocal(both.sum(axis=1)))
    both.data *= factors[rows_of(both)] * factors[both.indices]
    return both


def _others(items: Sequence[Item], turn: int) -> list[Item]:
    return [item for other, item in enumerate(items) if other != turn]


def _mean(kernels: Sequence[Matrix]) -> Matrix:
    """Eq. 14 prints a divisor of 2, from Jiang et al.'s three kernels: it means the mean."""
    head, *rest = kernels
    return sum(rest, head) / len(kernels) if rest else head
