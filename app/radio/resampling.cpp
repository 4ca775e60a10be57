#include "app/radio/resampling.h"

#include <soxr.h>

#include <bit>
#include <cstring>
#include <deque>
#include <mutex>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::radio {
namespace {

/// The share of the narrower band that passes unchanged. A 20 MHz cell fills 0.94 of 19.2 MS/s.
constexpr double passband = 0.96;
/// The filter for that passband has died away within this many samples of the output.
constexpr std::int64_t filterReach = 2048;
constexpr std::int64_t longestPeriod = 1 << 16;
constexpr std::int64_t shortestBlock = 1 << 16;
/// Each reading thread works its way through one block at a time.
constexpr std::size_t keptBlocks = 8;

/// After `in` samples of the input and `out` of the output, both fall on the same instant again.
struct ResamplingPeriod {
    std::int64_t in = 1;
    std::int64_t out = 1;
};

ResamplingPeriod closestPeriod(double inPerOut) {
    ResamplingPeriod best;
    double leastError = std::numeric_limits<double>::infinity();
    for (std::int64_t out = 1; out <= longestPeriod && leastError > 1e-12; ++out) {
        const std::int64_t in = std::llround(inPerOut * static_cast<double>(out));
        const double error = std::abs(static_cast<double>(in) / static_cast<double>(out) - inPerOut);
        if (error >= leastError) continue;
        leastError = error;
        best = {.in = in, .out = out};
    }
    return best;
}

/// Resamples in fixed blocks of whole periods, each from its own stretch of the input with a margin on both sides.
class BlockResampler {
public:
    BlockResampler(Recording input, ResamplingPeriod period)
        : input_(std::move(input)),
          period_(period),
          blockSamples_(roundUp(shortestBlock, period.out)),
          margin_(roundUp(filterReach, period.out)) {}

    void read(std::int64_t first, std::span<std::byte> stored) {
        while (!stored.empty()) {
            const Block block = cachedBlock(first / blockSamples_);
            const auto bytes = std::as_bytes(std::span(*block).subspan(first % blockSamples_));
            const std::size_t count = std::min(bytes.size(), stored.size());
            std::memcpy(stored.data(), bytes.data(), count);
            stored = stored.subspan(count);
            first += static_cast<std::int64_t>(count / sizeof(Iq));
        }
    }

private:
    using Block = std::shared_ptr<const std::vector<Iq>>;

    Block cachedBlock(std::int64_t index) {
        std::unique_lock lock(mutex_);
        for (const auto& [keptIndex, block] : kept_) {
            if (keptIndex == index) return block;
        }
        lock.unlock();
        Block block = computeBlock(index);
        lock.lock();
        if (kept_.size() == keptBlocks) kept_.pop_front();
        kept_.emplace_back(index, block);
        return block;
    }

    Block computeBlock(std::int64_t index) const {
        const auto toInput = [&](std::int64_t samples) { return samples / period_.out * period_.in; };
        std::vector<Iq> out(blockSamples_ + 2 * margin_);
        const std::vector<Iq> in = input_.read(toInput(index * blockSamples_ - margin_), toInput(std::ssize(out)));
        soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, SOXR_HI_PREC_CLOCK);
        quality.passband_end = passband;
        // libsoxr fills its shared FFT tables on first use, and guards them only in some builds.
        static std::mutex libraryMutex;
        const std::scoped_lock lock(libraryMutex);
        const soxr_error_t error =
            soxr_oneshot(static_cast<double>(period_.in), static_cast<double>(period_.out), 2, in.data(), in.size(),
                         nullptr, out.data(), out.size(), nullptr, nullptr, &quality, nullptr);
        if (error != nullptr) throw FileError(input_.path, std::string("it cannot be resampled: ") + error);
        return std::make_shared<const std::vector<Iq>>(out.begin() + margin_, out.end() - margin_);
    }

    Recording input_;
    ResamplingPeriod period_;
    std::int64_t blockSamples_;
    std::int64_t margin_;
    std::mutex mutex_;
    std::deque<std::pair<std::int64_t, Block>> kept_;
};

}  // namespace

Recording resampled(const Recording& recording, double rateHz) {
    const double ownRateHz = recording.rateHz.value();
    const ResamplingPeriod period = closestPeriod(ownRateHz / rateHz);
    const auto resampler = std::make_shared<BlockResampler>(recording, period);
    return {
        .path = recording.path,
        .format = {.kind = 'f', .bits = 32, .bigEndian = std::endian::native == std::endian::big},
        .samples = recording.samples * period.out / period.in,
        .rateHz = ownRateHz * static_cast<double>(period.out) / static_cast<double>(period.in),
        .centreHz = recording.centreHz,
        .readBytes = [resampler](std::int64_t first, std::span<std::byte> stored) { resampler->read(first, stored); },
        .simulated = recording.simulated,
        .key = joined({"resampled", std::to_string(period.in), std::to_string(period.out), recording.key})};
}

}  // namespace burstlens::radio
