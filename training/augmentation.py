"""Augment batches of network inputs on the training device, so that no replay is exact."""

import torch
from torch.nn import functional

# The share of a batch that each augmentation leaves unchanged.
_UNCHANGED_SHARE = 0.25


def augment_images(images: torch.Tensor, share: float) -> torch.Tensor:
    """Return uint8 `images` as (image, 1, row, column) in [0, 1], `share` of them augmented."""
    images, count = images.unsqueeze(1) / 255, max(1, round(share * len(images)))
    images[:count] = _apply_defects(_warp_images(images[:count]))
    return images


def _sample_strengths(images: torch.Tensor) -> torch.Tensor:
    """Return a factor from 0 to 1 for each of `images`; _UNCHANGED_SHARE of them are 0."""
    uniform = torch.rand(len(images), 1, 1, 1, device=images.device)
    return ((uniform - _UNCHANGED_SHARE) / (1 - _UNCHANGED_SHARE)).clamp(min=0)


def _warp_images(images: torch.Tensor) -> torch.Tensor:
    """Apply a shift, a shear, and elastic displacements at the scale of a digit and of a box."""
    count, _, height, width = images.shape
    device = images.device

    def sample_field(spacing: int, deviation: float) -> torch.Tensor:
        noise = torch.randn(count, 2, height // spacing + 2, width // spacing + 2, device=device)
        field = functional.interpolate(noise, (height, width), mode="bilinear", align_corners=True)
        return field * deviation

    x = (torch.arange(width, device=device) + 0.5).expand(height, width)
    y = (torch.arange(height, device=device) + 0.5)[:, None].expand(height, width)
    # In pixels. A bubble's input is smaller, and its outline must stay round.
    scale = 1.0 if width > height else 0.45
    displacements = sample_field(9, 0.85) + sample_field(28, 1.3)
    displacements += torch.randn(count, 2, 1, 1, device=device)
    displacements[:, 0] += torch.randn(count, 1, 1, device=device) * 0.1 * (y - height / 2)
    displacements *= scale * _sample_strengths(images).sqrt()
    grid = torch.stack(
        [(x + displacements[:, 0]) * (2 / width) - 1, (y + displacements[:, 1]) * (2 / height) - 1],
        dim=3,
    )
    return functional.grid_sample(images, grid, padding_mode="border", align_corners=False)


def _apply_defects(images: torch.Tensor) -> torch.Tensor:
    """Vary the sharpness, stroke width, pen pressure, contrast and noise of `images`."""
    count, _, height, width = images.shape
    sharpness, gamma, gain = torch.rand(3, count, 1, 1, 1, device=images.device) * 2 - 1
    blurred = functional.avg_pool2d(images, 3, 1, 1, count_include_pad=False)
    images = (images + (images - blurred) * (0.35 + 0.85 * sharpness)).clamp(min=0)
    peaks = images.amax((2, 3), keepdim=True) + 1e-3
    images = peaks * (images / peaks) ** (0.22 * gamma).exp()
    pressure = torch.rand(count, 1, height // 6, width // 6, device=images.device)
    pressure = functional.interpolate(pressure, (height, width), mode="bilinear")
    # A bubble's darkness separates a fill from an erasure, so its contrast varies less.
    scale = 1.0 if width > height else 0.4
    images = images * (
        1 + scale * (0.25 * gain - 0.8 * _sample_strengths(images) * (pressure - 0.5))
    )
    noise = torch.randn_like(images) * 0.02 * _sample_strengths(images) ** 2
    return (images + noise).clamp(0, 1)
