"""NIMCGCN (Li et al. 2020): graph convolutions a side, then neural inductive matrix completion."""

import numpy as np
import torch
from torch import Tensor, nn

from mdaflow.arrays import Matrix
from mdaflow.methods._inputs import integrated_kernels
from mdaflow.methods._torch import glorot, repeatable, tensor
from mdaflow.similarity.graphs import normalised
from mdaflow.training import Count, Fraction, Positive, Training

ENVIRONMENT = "torch"
REQUIRES = ("torch",)
SECONDS = 12.0
MEGABYTES = 500


def score(
    data: Training,
    *,
    width: Count = 256,
    unknown_weight: Fraction = 0.2,
    rate: Positive = 0.001,
    epochs: Count = 300,
) -> Matrix:
    """Train an encoder for each side, and multiply their embeddings."""
    known = torch.tensor(np.argwhere(data.pairs).T)
    with repeatable(data.seed):
        mirnas, diseases = (Encoder(kernel, width) for kernel in integrated_kernels(data))
        optimiser = torch.optim.Adam(
            [*mirnas.parameters(), *diseases.parameters()], rate, fused=True
        )
        for _ in range(epochs):
            optimiser.zero_grad()
            torch.autograd.backward(loss(mirnas(), diseases(), known, unknown_weight))
            optimiser.step()
        return np.asarray((mirnas() @ diseases().T).detach())


class Encoder(nn.Module):
    """Fixed noise through two graph convolutions and three dense layers."""

    def __init__(self, kernel: Matrix, width: int) -> None:
        super().__init__()
        self.graph = tensor(normalised(kernel))
        # The noise never changes, so neither does the first convolution's neighbourhood average.
        self.averaged = self.graph @ torch.randn(len(kernel), width)
        self.first = nn.Sequential(glorot(width, width), nn.ReLU(inplace=True))
        self.rest = nn.Sequential()
        for layer in (
            glorot(width, width),
            nn.Linear(width, 256),
            nn.Linear(256, 128),
            nn.Linear(128, 64),
        ):
            self.rest.extend([layer, nn.ReLU(inplace=True)])

    def forward(self) -> Tensor:
        embedding: Tensor = self.rest(self.graph @ self.first(self.averaged))
        return embedding


def loss(mirnas: Tensor, diseases: Tensor, known: Tensor, unknown_weight: float) -> Tensor:
    """Weighted squared error over the whole grid, from two Gram matrices and the known cells."""
    everywhere = ((mirnas.T @ mirnas) * (diseases.T @ diseases)).sum()
    fitted = (mirnas.index_select(0, known[0]) * diseases.index_select(0, known[1])).sum(dim=1)
    on_unknown = everywhere - fitted.square().sum()
    return (1 - unknown_weight) * (1 - fitted).square().sum() + unknown_weight * on_unknown
