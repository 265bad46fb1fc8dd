"""The Muon optimizer (Jordan et al., 2024) for convolutions: torch's takes matrices only."""

import torch

_MOMENTUM = 0.9
# The Newton-Schulz polynomial, which moves every singular value towards 1.
_COEFFICIENTS = (3.4445, -4.7750, 2.0315)
_ITERATION_COUNT = 4


class ConvolutionMuon(torch.optim.Optimizer):
    """Step along the orthogonalised momentum of kernels that batch normalisation follows.

    Each filter is rescaled to unit norm, so the learning rate is the relative size of a step.
    """

    def __init__(self, kernels: list[torch.Tensor]) -> None:
        super().__init__(kernels, {"lr": 0.0})
        self.momenta = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for kernel, momentum in zip(group["params"], self.momenta, strict=True):
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            update = _compute_polar_factor(kernel.grad.lerp(momentum, _MOMENTUM).flatten(1))
            kernel.sub_(update.view(kernel.shape), alpha=group["lr"])
            kernel.div_(torch.linalg.vector_norm(kernel, dim=(1, 2, 3), keepdim=True))


def _compute_polar_factor(matrix: torch.Tensor) -> torch.Tensor:
    linear, cubic, quintic = _COEFFICIENTS
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(_ITERATION_COUNT):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=linear)
    return matrix
