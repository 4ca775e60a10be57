#!/usr/bin/env python3
"""Times the Python peers of `burstlens bench` on the same workloads, and prints both side by side.

    peers.py cuda|cpu [PROGRAM]

CUDA needs CuPy, PyTorch and the CUDA toolkit's NPP. The CPU needs PyWavelets. Each peer checks its answer.
"""

import ctypes
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

SIDE = 8192
LEVELS = 3
# The analysis filters of CDF 9/7 and LeGall 5/3, from their centre outwards: low-pass, then high-pass.
TAPS = {
    "97": (
        [0.602949018, 0.266864118, -0.078223267, -0.016864118, 0.026748757],
        [1.115087052, -0.591271763, -0.057543526, 0.091271763, 0.0],
    ),
    "53": ([0.75, 0.25, -0.125], [1.0, -0.5, 0.0]),
}


def milliseconds(work: Callable[[], Any], wait: Callable[[], Any] = lambda: None) -> float:
    """The median of five runs, after one that warms up."""
    times = []
    for _ in range(6):
        start = time.perf_counter()
        work()
        wait()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def check(what: str, measured: float, expected: float, tolerance: float) -> None:
    if not abs(measured - expected) <= tolerance:
        sys.exit(f"The peer's {what} is {measured} and should be {expected}.")


def speckle_pair(shape: tuple[int, ...], phase: float) -> tuple[Any, Any]:
    """With a coherence of 0.8."""
    cp = import_module("cupy")
    first, other = (cp.random.standard_normal((*shape, 2), dtype=cp.float32).view(cp.complex64)[..., 0] for _ in "ab")
    return first, (0.8 * first + 0.6 * other) * cp.complex64(complex(cp.exp(-1j * phase)))


def coherence_of(first: Any, second: Any, window: tuple[int, ...]) -> tuple[Any, Any]:
    cp = import_module("cupy")
    box = import_module("cupyx.scipy.ndimage").uniform_filter
    product = first * second.conj()
    length = cp.hypot(box(product.real, window), box(product.imag, window))
    return length / cp.sqrt(box(cp.abs(first) ** 2, window) * box(cp.abs(second) ** 2, window)), product


def cupy_coherence() -> float:
    cp = import_module("cupy")
    pair = speckle_pair((13500, 21632), 0)
    check("coherence", float(coherence_of(*pair, (5, 19))[0].mean()), 0.8, 0.01)
    return milliseconds(lambda: coherence_of(*pair, (5, 19)), cp.cuda.Device().synchronize)


def cupy_esd() -> float:
    cp = import_module("cupy")
    looks = [speckle_pair((8, 124, 21632), phase) for phase in (0.125, -0.125)]

    def phase() -> float:
        (early, forward), (late, backward) = (coherence_of(*look, (1, 5, 19)) for look in looks)
        difference = forward * backward.conj()
        return float(cp.angle(cp.where(early + late >= 1.2, difference / (cp.abs(difference) + 1e-18), 0).sum()))

    check("ESD phase", phase(), 0.25, 0.01)
    return milliseconds(phase)


def torch_wavelet(name: str, inverse: bool) -> float:
    torch = import_module("torch")
    functional = torch.nn.functional
    low, high = (torch.tensor(half[:0:-1] + half, device="cuda") for half in TAPS[name])
    reach = len(low) // 2
    signs = torch.tensor([(-1.0) ** (tap - reach) for tap in range(len(low))], device="cuda")

    def bank(even: Any, odd: Any) -> Any:
        return torch.stack([functional.pad(even, (0, 1)), functional.pad(odd, (1, 0))])[:, None, None, :]

    analysis, synthesis = bank(low, high), bank(high * signs, low * signs)

    def forward(image: Any) -> list[Any]:
        levels = []
        for _ in range(LEVELS):
            rows = functional.conv2d(image, analysis, stride=(1, 2), padding=(0, reach))
            both = analysis.transpose(2, 3).repeat(2, 1, 1, 1)
            levels.append(functional.conv2d(rows, both, stride=(2, 1), padding=(reach, 0), groups=2))
            image = levels[-1][:, :1]
        return levels

    def back(levels: list[Any]) -> Any:
        image = levels[-1][:, :1]
        for bands in reversed(levels):
            bands[:, :1] = image
            both = synthesis.transpose(2, 3).repeat(2, 1, 1, 1)
            rows = functional.conv_transpose2d(bands, both, stride=(2, 1), padding=(reach, 0), groups=2)
            image = functional.conv_transpose2d(rows, synthesis, stride=(1, 2), padding=(0, reach))
        return image

    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    pixels = torch.rand(1, 1, SIDE, SIDE, device="cuda") * 255
    bands = forward(pixels)
    check("round trip", float((back(bands) - pixels)[..., 99:-99, 99:-99].abs().max()), 0, 0.01)
    return milliseconds(lambda: back(bands) if inverse else forward(pixels), torch.cuda.synchronize)


class NppPair(ctypes.Structure):
    """NppiSize or NppiPoint."""

    _fields_ = [("x", ctypes.c_int), ("y", ctypes.c_int)]


class NppStreamContext(ctypes.Structure):
    _fields_ = [
        ("stream", ctypes.c_void_p),
        *((name, ctypes.c_int) for name in ("device", "processors", "threads_per_processor", "threads_per_block")),
        ("shared_memory", ctypes.c_size_t),
        *((name, ctypes.c_int) for name in ("major", "minor", "flags", "reserved")),
    ]


def npp_blur() -> float:
    """NPP's Gaussian knows nothing of holes, so its job is the easier one."""
    cp = import_module("cupy")
    card = cp.cuda.runtime.getDeviceProperties(0)
    names = (
        "multiProcessorCount",
        "maxThreadsPerMultiProcessor",
        "maxThreadsPerBlock",
        "sharedMemPerBlock",
        "major",
        "minor",
    )
    context = NppStreamContext(None, 0, *(card[name] for name in names))
    gauss = ctypes.CDLL("/usr/local/cuda/lib64/libnppif.so").nppiFilterGaussBorder_8u_C4R_Ctx
    image = cp.random.randint(0, 256, (SIDE, SIDE, 4), dtype=cp.uint8)
    out = cp.zeros_like(image)
    size = NppPair(SIDE, SIDE)
    mask_13x13, replicate = 700, 2

    def blur() -> None:
        source, target = ctypes.c_void_p(image.data.ptr), ctypes.c_void_p(out.data.ptr)
        check(
            "status",
            gauss(source, 4 * SIDE, size, NppPair(0, 0), target, 4 * SIDE, size, mask_13x13, replicate, context),
            0,
            0,
        )

    taken = milliseconds(blur, cp.cuda.Device().synchronize)
    check("blurred mean", float(out.mean()), 127.5, 1)
    check("blurred deviation", float(out[:999].std()), 0, 15)
    return taken


def cupy_ofdm() -> float:
    cp = import_module("cupy")
    samples = cp.random.randint(-8000, 8001, (40000, 3840, 2), dtype=cp.int16)
    bodies = (40 + 548 * cp.arange(7)[:, None] + cp.arange(512)).ravel()

    def demodulate() -> Any:
        points = cp.ascontiguousarray(samples[:, bodies].astype(cp.float32)).view(cp.complex64).reshape(-1, 512)
        return cp.clip(cp.rint(cp.fft.fft(points, norm="ortho").view(cp.float32)), -32768, 32767).astype(cp.int16)

    check("first bin", float(demodulate()[0, 0]), float(samples[0, 40:552, 0].sum()) / 512**0.5, 1)
    return milliseconds(demodulate, cp.cuda.Device().synchronize)


def pywavelets(name: str, inverse: bool) -> float:
    """It has no threads of its own, so each core gets a band of the image, and the seams are left wrong."""
    numpy, pywt = import_module("numpy"), import_module("pywt")
    threads = import_module("os").cpu_count()
    wavelet = {"97": "bior4.4", "53": "bior2.2"}[name]
    parts = numpy.array_split(numpy.random.default_rng(1).random((SIDE, SIDE), numpy.float32), threads)
    with import_module("concurrent.futures").ThreadPoolExecutor(threads) as pool:

        def forward() -> list[Any]:
            return list(pool.map(lambda part: pywt.wavedec2(part, wavelet, "periodization", LEVELS), parts))

        def back() -> list[Any]:
            return list(pool.map(lambda own: pywt.waverec2(own, wavelet, "periodization"), bands))

        bands = forward()
        check("round trip", float(abs(back()[0][: len(parts[0])] - parts[0]).max()), 0, 1e-4)
        return milliseconds(back if inverse else forward)


def peers_of(device: str) -> dict[str, tuple[str, Callable[[], float]]]:
    def wavelet(name: str, inverse: bool) -> tuple[str, Callable[[], float]]:
        if device == "cpu":
            return "PyWavelets", lambda: pywavelets(name, inverse)
        return "PyTorch", lambda: torch_wavelet(name, inverse)

    peers = {
        f"wavelet{name}{'_inverse' * inverse}": wavelet(name, inverse) for name in TAPS for inverse in (False, True)
    }
    if device == "cpu":
        peers["job_wavelet"] = wavelet("97", False)
    else:
        peers.update(
            coherence=("CuPy", cupy_coherence), esd=("CuPy", cupy_esd), blur=("NPP", npp_blur), ofdm=("CuPy", cupy_ofdm)
        )
    return peers


def main() -> None:
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in ("cuda", "cpu"):
        sys.exit(__doc__)
    peers = peers_of(sys.argv[1])
    command = [sys.argv[2] if len(sys.argv) == 3 else "burstlens", "bench", *peers, "--device", sys.argv[1], "--json"]
    print(f"{'case':18}{'ms':>10}{'peer ms':>10}{'ratio':>7}  peer")
    for case in json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["cases"]:
        title, measure = peers[case["name"]]
        taken = measure()
        own = case["compute_ms"] or case["ms"]
        print(f"{case['name']:18}{own:10.3f}{taken:10.2f}{taken / own:7.1f}  {title}", flush=True)


if __name__ == "__main__":
    main()
