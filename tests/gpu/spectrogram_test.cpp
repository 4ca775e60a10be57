#include <complex>
#include <numbers>
#include <random>

#include "gpu/fourier/spectrogram.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

/// One bin of one frame by the definition, in double precision.
template <class T>
double plainBinPower(const std::vector<T>& samples, std::int64_t start, int size, int bin, double fullScale) {
    std::complex<double> sum;
    double weights = 0;
    for (int index = 0; index < size; ++index) {
        const double weight = std::pow(std::sin(std::numbers::pi * index / size), 2);
        weights += weight;
        const std::int64_t at = start + index;
        if (at < 0 || at >= std::ssize(samples) || !std::isfinite(static_cast<double>(samples[at].re))) continue;
        const double cycles = (bin - size / 2.0) * index / size;
        sum +=
            std::complex<double>(samples[at].re, samples[at].im) * std::polar(weight, -2 * std::numbers::pi * cycles);
    }
    return std::norm(sum / weights / fullScale);
}

/// Twenty frames that hang over both ends, in two batches that cut through a line.
template <class T>
void checkFramesAgainstFormula(const std::vector<T>& samples, PowerDetector detector, Stream& stream) {
    const ShortTimeTransform transform{
        .fftSize = 64, .hop = 32, .framesPerLine = 4, .detector = detector, .fullScale = 1000};
    constexpr int firstStart = -16;
    const Buffer held = upload(samples, stream);
    const Tile lines = Tile::allocate({2, 0, 5, 64}, SampleType::Float32, stream);
    zeroBytes(lines.view.data, 5 * lines.view.pitchBytes(), stream);
    for (const auto& [done, count] : {std::pair(0, 6), {6, 14}})
        addFrames(transform,
                  {.samples = {held.data(), SampleTypeOf<T>::value},
                   .sampleCount = std::ssize(samples),
                   .start = firstStart + 32 * done,
                   .firstFrame = 8 + done,
                   .frames = count},
                  lines.as<float>(), stream);
    const Tile got = download(lines.view, stream);
    testing::forPixels(got.view.region, [&](int line, int bin) {
        double wanted = 0;
        for (int frame = 4 * (line - 2); frame < 4 * (line - 1); ++frame) {
            const double own = plainBinPower(samples, firstStart + 32 * frame, 64, bin, 1000);
            wanted = detector == PowerDetector::Peak ? std::max(wanted, own) : wanted + own / 4;
        }
        CHECK_NEAR(got.as<float>().at(line, bin), wanted, 1e-4 * wanted + 1e-8);
    });
}

/// Lines of 40 frames, which a card sums in two runs, in batches that cut through a run.
TEST(spectrogram, everySizeFollowsThePlainFormula) {
    constexpr int framesPerLine = 40;
    std::mt19937 random(4);
    const auto draw = [&] { return static_cast<std::int16_t>(static_cast<int>(random() % 2001) - 1000); };
    for (int size = 16; size <= 8192; size *= 2) {
        std::vector<CInt16> samples(std::size_t{framesPerLine} * size);
        for (CInt16& z : samples) z = {draw(), draw()};
        const Buffer held = upload(samples, stream);
        const int hop = size / 2;
        for (const PowerDetector detector : {PowerDetector::Peak, PowerDetector::Average}) {
            const Tile lines = Tile::allocate({0, 0, 2, size}, SampleType::Float32, stream);
            zeroBytes(lines.view.data, 2 * lines.view.pitchBytes(), stream);
            for (const auto& [done, count] : {std::pair(0, 45), {45, 35}})
                addFrames(
                    {size, hop, framesPerLine, detector, 1000},
                    {{held.data(), SampleType::CInt16}, std::ssize(samples), std::int64_t{done} * hop, done, count},
                    lines.as<float>(), stream);
            const Tile got = download(lines.view, stream);
            for (int check = 0; check < 12; ++check) {
                const int line = check % 2;
                const auto bin = static_cast<int>(random() % size);
                double wanted = 0;
                for (int frame = line * framesPerLine; frame < (line + 1) * framesPerLine; ++frame) {
                    const double own = plainBinPower(samples, std::int64_t{frame} * hop, size, bin, 1000);
                    wanted = detector == PowerDetector::Peak ? std::max(wanted, own) : wanted + own / framesPerLine;
                }
                CHECK_NEAR(got.as<float>().at(line, bin), wanted, 1e-5 * wanted);
            }
        }
    }
}

TEST(spectrogram, framesFollowThePlainFormula) {
    std::mt19937 random(3);
    const auto draw = [&] { return static_cast<std::int16_t>(static_cast<int>(random() % 2001) - 1000); };
    std::vector<CInt16> whole(630);
    std::vector<CFloat32> floats;
    for (CInt16& z : whole) floats.push_back(toFloat(z = {draw(), draw()}));
    floats[100].re = noData;
    for (const PowerDetector detector : {PowerDetector::Peak, PowerDetector::Average}) {
        checkFramesAgainstFormula(whole, detector, stream);
        checkFramesAgainstFormula(floats, detector, stream);
    }
    CHECK_THROWS(InvalidArgument, addFrames({}, {.frames = 1}, {}, stream));
}

TEST(spectrogram, oneStrongCellShowsAtItsPlaceAtAnyScale) {
    const Tile lines =
        upload(testing::makeTile<float>({0, 0, 1000, 256},
                                        [](int line, int bin) { return line == 613 && bin == 200 ? 1.0F : 1e-6F; })
                   .view,
               stream);
    const auto drawn = [&](PowerDetector detector, SpectrogramPlacement placement) {
        const Tile screen = Tile::allocate({0, 0, 40, 30}, SampleType::Float32, stream);
        fillWithNoData(screen.view, stream);
        // In two pieces, which share a column.
        for (const Region piece : {Region{0, 0, 620, 256}, {620, 0, 380, 256}})
            drawSpectrogram(lines.view.part(piece).as<float>(), placement, detector, screen.as<float>(), stream);
        return download(screen.view, stream);
    };
    const SpectrogramPlacement wide{.linesPerColumn = 40, .topBin = 256, .binsPerRow = 8};
    const Tile peaks = drawn(PowerDetector::Peak, wide);
    testing::forPixels(peaks.view.region, [&](int row, int column) {
        const float value = peaks.as<float>().at(row, column);
        if (column >= 25 || row >= 32) {
            CHECK(std::isnan(value));
        } else {
            CHECK_NEAR(value, column == 15 && row == 6 ? 0 : -60, 1e-3);
        }
    });
    CHECK_NEAR(drawn(PowerDetector::Average, wide).as<float>().at(6, 15), 10 * std::log10((1 + 319e-6) / 320), 1e-3);

    const Tile close =
        drawn(PowerDetector::Peak, {.leftLine = 610, .linesPerColumn = 0.25, .topBin = 205, .binsPerRow = 0.25});
    testing::forPixels(close.view.region, [&](int row, int column) {
        CHECK_NEAR(close.as<float>().at(row, column), column / 4 == 3 && row >= 18 && row < 22 ? 0 : -60, 1e-3);
    });
}

}  // namespace
}  // namespace burstlens
