"""Train a network on composed examples and export its weights.

python -m training.train boxes DATA_DIRECTORY grader/scans/weights/boxes.npz --seconds 450
"""

import argparse
import contextlib
import itertools
import multiprocessing
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.optim import swa_utils

from drillbook.grader.scans import model_inputs
from training.augmentation import augment_images
from training.examples import sample_box_example, sample_bubble_example
from training.glyphs import load_library
from training.optimizer import ConvolutionMuon

CHUNK_SIZE = 256
MAX_CHUNK_COUNT = 100_000
# The channel counts of the encoder, and of the frames. Inference reads both from the weights.
BOX_NETWORK_SIZES = {
    "small": ((1, 12, 24, 32, 48, 56), 112),
    "large": ((1, 16, 32, 48, 64, 96), 144),
}
BUBBLE_CHANNEL_COUNTS = (1, 12, 24, 32, 48, 48)


def create_layer(input_count, output_count, kernel, stride=(1, 1), dilation=1) -> nn.Sequential:
    """Return a convolution with "same" padding, batch normalisation and ReLU."""
    padding = (kernel[0] // 2, kernel[1] // 2 * dilation)
    convolution = nn.Conv2d(
        input_count, output_count, kernel, stride, padding, (1, dilation), bias=False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(output_count), nn.ReLU())


def create_encoder(channel_counts, strides) -> nn.Sequential:
    """Return one layer for each of `strides`; the first has a 5 by 5 kernel."""
    return nn.Sequential(
        *(
            create_layer(*counts, (5, 5) if counts[0] == 1 else (3, 3), stride)
            for counts, stride in zip(itertools.pairwise(channel_counts), strides, strict=True)
        )
    )


class BoxNetwork(nn.Module):
    """Map box inputs to (logits of BOX_CLASSES, CTC logits for each frame)."""

    def __init__(self, size: str) -> None:
        super().__init__()
        channel_counts, width = BOX_NETWORK_SIZES[size]
        self.encoder = create_encoder(channel_counts, model_inputs.BOX_STRIDES)
        self.projection = create_layer(4 * channel_counts[-1], width, (1, 1))
        self.context = nn.ModuleList(
            create_layer(width, width, (1, 3), dilation=dilation)
            for dilation in model_inputs.BOX_DILATIONS
        )
        self.characters = nn.Linear(width, len(model_inputs.ALPHABET) + 1)
        self.classes = nn.Linear(width, len(model_inputs.BOX_CLASSES))

    def forward(self, images):
        features = self.encoder(images).transpose(1, 2).flatten(1, 2).unsqueeze(2)
        features = self.projection(features)
        for layer in self.context:
            features = features + layer(features)
        frames = functional.dropout(features.squeeze(2).transpose(1, 2), 0.1, self.training)
        return self.classes(frames.amax(1)), self.characters(frames)


class BubbleNetwork(nn.Module):
    """Map bubble inputs to (logits of BUBBLE_CLASSES,)."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = create_encoder(BUBBLE_CHANNEL_COUNTS, model_inputs.BUBBLE_STRIDES)
        self.classes = nn.Linear(
            5 * 5 * BUBBLE_CHANNEL_COUNTS[-1], len(model_inputs.BUBBLE_CLASSES)
        )

    def forward(self, images):
        return (self.classes(self.encoder(images).permute(0, 2, 3, 1).flatten(1)),)


def compose_chunk(options: argparse.Namespace, index: int) -> list[np.ndarray]:
    """Return the columns of CHUNK_SIZE examples, seeded by `options.seed` and `index`."""
    rng = np.random.default_rng([options.seed, index])
    if options.network == "boxes":
        library = load_library(options.data_directory, "train")
        examples = [
            sample_box_example(rng, library, options.input_width) for _ in range(CHUNK_SIZE)
        ]
    else:
        examples = [sample_bubble_example(rng) for _ in range(CHUNK_SIZE)]
    return [np.array(column) for column in zip(*examples, strict=True)]


class ReplayBuffer:
    """The latest `capacity` examples, on `device`. Composing is far slower than training."""

    def __init__(self, chunk: list[np.ndarray], capacity: int, device: str) -> None:
        self.columns = [
            torch.from_numpy(column).new_empty((capacity, *column.shape[1:]), device=device)
            for column in chunk
        ]
        self.capacity, self.device, self.example_count = capacity, device, 0
        self.add_chunk(chunk)

    def add_chunk(self, chunk: list[np.ndarray]) -> None:
        offset = self.example_count % self.capacity
        for column, values in zip(self.columns, chunk, strict=True):
            column[offset : offset + CHUNK_SIZE] = torch.from_numpy(values)
        self.example_count += CHUNK_SIZE

    def sample_batch(self, size: int) -> list[torch.Tensor]:
        indexes = torch.randint(min(self.example_count, self.capacity), (size,), device=self.device)
        return [column[indexes] for column in self.columns]


def compute_loss(network: nn.Module, images, classes, targets=None) -> torch.Tensor:
    """Return the mean of the class loss and, for the boxes that hold a number, the CTC loss."""
    with torch.autocast(images.device.type, torch.bfloat16, enabled=images.is_cuda):
        outputs = network(images)
    loss = functional.cross_entropy(outputs[0].float(), classes)
    if targets is None:
        return loss
    frames = outputs[1].float().log_softmax(2).transpose(0, 1)
    frame_counts, lengths = [len(frames)] * len(images), (targets > 0).sum(1).tolist()
    ctc_losses = functional.ctc_loss(
        frames, targets.long(), frame_counts, lengths, reduction="none", zero_infinity=True
    )
    return 2 * loss + (ctc_losses * (classes == 0)).mean()


def export_weights(network: nn.Module, path: Path) -> None:
    """Write float16 weights in (height, width, input, output) order, with batch norm folded in."""
    arrays = {}
    for name, module in network.eval().named_modules():
        if isinstance(module, nn.Linear):
            weight, bias = module.weight.T, module.bias
        elif isinstance(module, nn.Sequential) and isinstance(module[0], nn.Conv2d):
            fused = nn.utils.fuse_conv_bn_eval(module[0], module[1])
            weight, bias = fused.weight.permute(2, 3, 1, 0), fused.bias
        else:
            continue
        arrays[f"{name}.weight"] = weight.detach().half().contiguous().cpu().numpy()
        arrays[f"{name}.bias"] = bias.detach().cpu().numpy()
    np.savez_compressed(path, **arrays)


@torch.no_grad()
def load_weights(network: nn.Module, path: Path, images: torch.Tensor) -> None:
    """Start from exported weights. Batch norm is unfolded with the statistics of `images`."""
    arrays = {name: torch.from_numpy(array).float() for name, array in np.load(path).items()}
    hooks = []
    for name, module in network.named_modules():
        weight, bias = arrays.get(f"{name}.weight"), arrays.get(f"{name}.bias")
        if isinstance(module, nn.Linear):
            module.load_state_dict({"weight": weight.T, "bias": bias})
        elif weight is not None:
            weight = weight.permute(3, 2, 0, 1)
            # Filters of unit norm, so that the learning rate means the same for each.
            norms = weight.flatten(1).norm(dim=1).clamp(min=1e-6)
            module[0].weight.copy_(weight / norms.view(-1, 1, 1, 1))

            def set_layer_statistics(layer, inputs, norms=norms, bias=bias) -> None:
                variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
                layer.weight.copy_(norms * (variance + layer.eps).sqrt())
                layer.bias.copy_(norms * mean + bias)

            hooks.append(module[1].register_forward_pre_hook(set_layer_statistics))
    network(images.unsqueeze(1) / 255)
    for hook in hooks:
        hook.remove()


def generate_chunks(options: argparse.Namespace) -> Iterator[list[list[np.ndarray]]]:
    """Yield, for each training step, the chunks composed since the previous one: at first one."""
    compose_indexed_chunk = partial(compose_chunk, options)
    if not options.workers:
        for index in itertools.count():
            yield [compose_indexed_chunk(index)]
            # Each example is replayed less while the buffer is small.
            yield from [[]] * min(index, options.steps_per_chunk)
    # The workers fork before CUDA starts, and run at a lower priority than the training loop.
    with multiprocessing.get_context("fork").Pool(options.workers, os.nice, (10,)) as pool:
        results = pool.imap_unordered(compose_indexed_chunk, range(MAX_CHUNK_COUNT))
        yield [next(results)]
        while True:
            chunks = []
            with contextlib.suppress(multiprocessing.TimeoutError):
                while True:
                    chunks.append(results.next(timeout=0))
            yield chunks


def train_network(network: nn.Module, options: argparse.Namespace) -> None:
    """Train for `options.seconds` and export. Checkpoints are a moving average of the weights."""
    chunks_by_step = generate_chunks(options)
    [first_chunk] = next(chunks_by_step)
    if options.resume:
        load_weights(network, options.resume, torch.from_numpy(first_chunk[0]))
    network.to(options.device, memory_format=torch.channels_last)
    average = swa_utils.AveragedModel(
        network, multi_avg_fn=swa_utils.get_ema_multi_avg_fn(0.97), use_buffers=True
    )
    muon = ConvolutionMuon([p for p in network.parameters() if p.ndim == 4])
    adam = torch.optim.AdamW([p for p in network.parameters() if p.ndim < 4], fused=True)
    buffer = ReplayBuffer(first_chunk, options.buffer_chunks * CHUNK_SIZE, options.device)
    start_time, next_log_progress, losses = time.monotonic(), 0.0, []
    for step_count, chunks in enumerate(chunks_by_step):
        for chunk in chunks:
            buffer.add_chunk(chunk)
        progress = (time.monotonic() - start_time) / options.seconds
        images, *labels = buffer.sample_batch(options.batch)
        loss = compute_loss(network, augment_images(images, options.augmented_share), *labels)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 4)
        rate = options.rate * max(0, min(progress / 0.05, 1 - progress))
        for optimizer, factor in ((muon, 1), (adam, 0.15)):
            optimizer.param_groups[0]["lr"] = rate * factor
            optimizer.step()
        losses.append(loss.detach())
        if step_count % 8 == 0:
            average.update_parameters(network)
        if progress >= min(1, next_log_progress):
            mean_loss = torch.stack(losses).mean().item()
            print(f"{buffer.example_count} examples, {step_count} steps, loss {mean_loss:.4f}")
            export_weights(average.module if progress < 1 else network, options.output_path)
            next_log_progress, losses = next_log_progress + 0.05, []
        if progress >= 1:
            chunks_by_step.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=("boxes", "bubbles"))
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("output_path", type=Path)
    parser.add_argument("--seconds", type=float, default=450)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--workers", type=int, default=os.cpu_count() - 1)
    parser.add_argument("--steps-per-chunk", type=int, default=48, help="With --workers 0.")
    parser.add_argument("--size", choices=BOX_NETWORK_SIZES, default="large")
    parser.add_argument("--input-width", type=int, default=model_inputs.BOX_INPUT_WIDTH)
    parser.add_argument("--augmented-share", type=float, default=1)
    parser.add_argument("--batch", type=int, default=512)
    parser.add_argument("--buffer-chunks", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.015, help="The peak learning rate.")
    parser.add_argument("--resume", type=Path, help="Exported weights to start from.")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    network = BoxNetwork(options.size) if options.network == "boxes" else BubbleNetwork()
    if options.network == "boxes":
        load_library(options.data_directory, "train")  # Cached, so that the workers share it.
    train_network(network, options)


if __name__ == "__main__":
    main()
