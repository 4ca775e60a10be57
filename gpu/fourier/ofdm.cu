#include "gpu/fourier/ofdm_formulas.h"
#include "gpu/runtime/launch.cuh"

// A transform of its own, because the conversions and the prefix then cost no pass over memory: int16 samples move half
// the bytes that cuFFT alone would.
namespace burstlens {
namespace {

/// Each thread holds eight points. Passes have radix 8, and the last has what is left: 2, 3, 4 or 8.
constexpr int ownPoints = 8;

template <int N>
constexpr int symbolsPerBlock = N <= 1024 ? 1024 / N : 1;

__device__ __forceinline__ CFloat32 operator+(CFloat32 a, CFloat32 b) { return {a.re + b.re, a.im + b.im}; }
__device__ __forceinline__ CFloat32 operator-(CFloat32 a, CFloat32 b) { return {a.re - b.re, a.im - b.im}; }
__device__ __forceinline__ CFloat32 timesMinusI(CFloat32 z) { return {z.im, -z.re}; }

template <int Radix>
__device__ __forceinline__ void butterfly(CFloat32 (&v)[Radix]) {
    if constexpr (Radix == 3) {
        const CFloat32 sum = v[1] + v[2];
        const CFloat32 middle{v[0].re - sum.re / 2, v[0].im - sum.im / 2};
        const CFloat32 side{0.8660254F * (v[1].im - v[2].im), 0.8660254F * (v[2].re - v[1].re)};
        v[0] = v[0] + sum;
        v[1] = middle + side;
        v[2] = middle - side;
    } else if constexpr (Radix > 1) {
        constexpr int half = Radix / 2;
        CFloat32 even[half];
        CFloat32 odd[half];
        for (int k = 0; k < half; ++k) {
            even[k] = v[2 * k];
            odd[k] = v[2 * k + 1];
        }
        butterfly(even);
        butterfly(odd);
        for (int k = 0; k < half; ++k) {
            const int eighths = k * 8 / Radix;
            CFloat32 turned = eighths >= 2 ? timesMinusI(odd[k]) : odd[k];
            if (eighths % 2 == 1)
                turned = {0.70710678F * (turned.re + turned.im), 0.70710678F * (turned.im - turned.re)};
            v[k] = even[k] + turned;
            v[k + half] = even[k] - turned;
        }
    }
}

/// Spreads the strided writes of the first two passes over all banks.
__device__ __forceinline__ int swizzled(int index) { return index ^ (index >> 3 & 15); }

/// Stockham's passes, from transforms of length `Done` on. The first pass takes the thread's points from `load`, and
/// the last writes with `store`, at neighbouring indices for neighbouring threads.
template <int N, int Done, class Load, class Store>
__device__ __forceinline__ void passes(CFloat32* shared, const Load& load, const Store& store) {
    constexpr int radix = N / Done >= 8 ? 8 : N / Done;
    constexpr int threads = N / ownPoints;
    constexpr int rounds = divideUp(N / radix, threads);
    constexpr bool last = Done * radix == N;
    CFloat32 v[rounds][radix];
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        const int j = threadIdx.x + round * threads;
        if (radix == 3 && j >= N / radix) continue;
#pragma unroll
        for (int r = 0; r < radix; ++r) v[round][r] = Done == 1 ? load(r) : shared[swizzled(j + r * (N / radix))];
        if constexpr (Done > 1) {
            CFloat32 turns[radix];
            turns[1] = unitPhasor(static_cast<float>(j % Done) * (-1.0F / (Done * radix)));
#pragma unroll
            for (int r = 1; r < radix; ++r) {
                if (r > 1) turns[r] = times(turns[r / 2], turns[r - r / 2]);
                v[round][r] = times(v[round][r], turns[r]);
            }
        }
        butterfly(v[round]);
#pragma unroll
        for (int r = 0; last && r < radix; ++r) store(j + r * Done, v[round][r]);
    }
    if constexpr (!last) {
        if (Done > 1) __syncthreads();
#pragma unroll
        for (int r = 0; r < radix; ++r)
            shared[swizzled(threadIdx.x / Done * (Done * radix) + threadIdx.x % Done + r * Done)] = v[0][r];
        __syncthreads();
        passes<N, Done * radix>(shared, load, store);
    }
}

template <int N, bool Modulates, class In, class Out>
__global__ void ofdmKernel(BlockGrid, const __grid_constant__ OfdmJob job, float scale) {
    __shared__ CFloat32 shared[symbolsPerBlock<N>][N];
    const OfdmFormat format{N, job.format.extendedPrefix};
    // Threads beyond the end repeat the last symbol, for the barriers, and write nothing.
    const int wanted = blockIdx.x * symbolsPerBlock<N> + threadIdx.y;
    const int symbol = min(wanted, job.subframes * format.symbols() - 1);
    const std::int64_t body = format.body(symbol);
    const In* in = static_cast<const In*>(job.in.data) + (Modulates ? std::int64_t{symbol} * N : body);
    Out* out = static_cast<Out*>(job.out.data) + (Modulates ? body : std::int64_t{symbol} * N);
    const int copied = N - format.prefix(symbol);
    int clipped = 0;
    // The inverse is the forward transform with the parts swapped before and after.
    const auto store = [&](int index, CFloat32 z) {
        if (wanted != symbol) return;
        Out value{};
        int count = 0;
        if constexpr (std::is_same_v<Out, CInt16>)
            value = {saturated((Modulates ? z.im : z.re) * scale, count),
                     saturated((Modulates ? z.re : z.im) * scale, count)};
        else
            value = {(Modulates ? z.im : z.re) * scale, (Modulates ? z.re : z.im) * scale};
        out[index] = value;
        if (Modulates && index >= copied) out[index - N] = value;
        clipped += Modulates && index >= copied ? 2 * count : count;
    };
    CFloat32 points[ownPoints];
    for (int r = 0; r < ownPoints; ++r) points[r] = toFloat(In(in[threadIdx.x + r * (N / ownPoints)]));
    if (!Modulates && (job.turns != 0 || job.turnsPerSample != 0)) {
        const Derotation derotate(job, body);
        for (int r = 0; r < ownPoints; ++r) points[r] = derotate(points[r], threadIdx.x + r * (N / ownPoints));
    }
    const auto load = [&](int r) { return Modulates ? CFloat32{points[r].im, points[r].re} : points[r]; };
    passes<N, 1>(shared[threadIdx.y], load, store);
    if (clipped > 0 && job.clipped != nullptr)
        atomicAdd(reinterpret_cast<unsigned long long*>(job.clipped), static_cast<unsigned long long>(clipped));
}

template <int N, bool Modulates>
void launchSized(const OfdmJob& job, Stream& stream) {
    const bool whole = job.in.type == SampleType::CInt16;
    const auto kernel =
        job.out.type == SampleType::CInt16
            ? (whole ? ofdmKernel<N, Modulates, CInt16, CInt16> : ofdmKernel<N, Modulates, CFloat32, CInt16>)
            : (whole ? ofdmKernel<N, Modulates, CInt16, CFloat32> : ofdmKernel<N, Modulates, CFloat32, CFloat32>);
    launch("OFDM", kernel, {divideUp(job.subframes * job.format.symbols(), symbolsPerBlock<N>), 1},
           dim3(N / ownPoints, symbolsPerBlock<N>), stream, job, static_cast<float>(1 / std::sqrt(N)));
}

template <int... Sizes>
void launchAny(const OfdmJob& job, bool modulates, Stream& stream) {
    ((job.format.fftSize != Sizes ? void()
      : modulates                 ? launchSized<Sizes, true>(job, stream)
                                  : launchSized<Sizes, false>(job, stream)),
     ...);
}

}  // namespace

void ofdmCuda(const OfdmJob& job, bool modulates, Stream& stream) {
    launchAny<128, 256, 512, 1024, 1536, 2048>(job, modulates, stream);
}

}  // namespace burstlens
