#include <numbers>
#include <random>

#include "gpu/bench/benchmark.h"
#include "gpu/bench/plain_formulas.h"
#include "gpu/fourier/fft.h"
#include "gpu/fourier/ofdm.h"
#include "gpu/runtime/buffer.h"

namespace burstlens {

namespace {

/// The peer's own transform of the same size and number, on a tone in its last row.
void checkBareFft(int size, std::int64_t rows, Stream& stream) {
    constexpr int tone = 37;
    std::vector<CFloat32> row(size);
    for (int i = 0; i < size; ++i) {
        const std::complex<float> z(std::polar(1.0, 2 * std::numbers::pi * tone * i / size));
        row[i] = {z.real(), z.imag()};
    }
    const std::int64_t rowBytes = size * std::int64_t{sizeof(CFloat32)};
    const Buffer points(rows * rowBytes, stream);
    std::byte* last = points.data() + (rows - 1) * rowBytes;
    zeroBytes(points.data(), points.bytes(), stream);
    copyBytes(row.data(), last, rowBytes, stream);
    fft(points.data<CFloat32>(), {1, size}, rows, FftDirection::Forward, stream);
    copyBytes(last, row.data(), rowBytes, stream);
    stream.synchronize();
    for (int bin = 0; bin < size; ++bin)
        checkAnswer("peer's bin", std::hypot(row[bin].re - (bin == tone ? static_cast<float>(size) : 0), row[bin].im),
                    0, 1e-2);
}

}  // namespace

Measurement measureOfdm(const Stopwatch& stopwatch) {
    Stream& stream = stopwatch.stream();
    const bool cuda = stream.device().isCuda();
    const OfdmFormat format;
    const int subframes = cuda ? 20000 : 2000;
    const std::int64_t symbols = std::int64_t{subframes} * format.symbols();
    std::minstd_rand random(1);
    std::vector<CInt16> samples(std::int64_t{subframes} * format.subframeSamples());
    for (CInt16& z : samples)
        z = {static_cast<std::int16_t>(random() % 16001 - 8000), static_cast<std::int16_t>(random() % 16001 - 8000)};
    const Buffer in = upload(samples, stream);
    const Buffer out(symbols * format.fftSize * std::int64_t{sizeof(CInt16)}, stream);
    const Buffer clipped = upload(std::vector<std::int64_t>(1), stream);
    Measurement measurement{
        std::to_string(subframes) + " subframes at N = 512, int16 in and out", stopwatch.milliseconds([&] {
            demodulate({format, subframes, {in.data()}, {out.data()}, clipped.data<std::int64_t>()}, stream);
        }),
        stopwatch.floorMilliseconds(2.0 * static_cast<double>(out.bytes()))};
    const std::vector<CInt16> grid = download<CInt16>(out, stream);
    for (int symbol = static_cast<int>(symbols) - 1; symbol >= 0; symbol -= 9973) {
        std::vector<std::complex<double>> body;
        for (int i = 0; i < format.fftSize; ++i)
            body.emplace_back(samples[format.body(symbol) + i].re, samples[format.body(symbol) + i].im);
        const CInt16* bin = &grid[std::int64_t{symbol} * format.fftSize];
        for (const std::complex<double> truth : plain::dft(body, -1)) {
            checkAnswer("bin", std::abs(truth / std::sqrt(format.fftSize) - std::complex<double>(bin->re, bin->im)), 0,
                        0.75);
            ++bin;
        }
    }
    if (!whyNoDeviceFft(stream.device()).empty()) return measurement;
    checkBareFft(format.fftSize, symbols, stream);
    // The peer works in place, so its values soon overflow. That does not slow it.
    const Buffer points(2 * out.bytes(), stream);
    demodulate({format, subframes, {in.data()}, {points.data(), SampleType::CFloat32}}, stream);
    measurement.peer = cuda ? "bare cuFFT" : "bare FFTW";
    measurement.peerMilliseconds = stopwatch.milliseconds([&] {
        fft(points.data<CFloat32>(), {1, format.fftSize}, symbols, FftDirection::Forward, stream);
    });
    return measurement;
}

}  // namespace burstlens
