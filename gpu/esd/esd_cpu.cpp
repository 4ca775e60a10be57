#include <array>
#include <mutex>

#include "gpu/coherence/window_scanner.h"
#include "gpu/esd/formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

constexpr int widest = WindowScanner::blockSize.samples;
using Bins = std::array<PhasorSum, coherenceBins>;

void scanBlock(OverlapView overlap, Window window, Region block, const EsdOutputs& out, Bins& bins) {
    thread_local std::vector<float> forwardScratch;
    thread_local std::vector<float> backwardScratch;
    WindowScanner forward(overlap.forward, window, block, forwardScratch);
    WindowScanner backward(overlap.backward, window, block, backwardScratch);
    std::array<float, widest> coherence;
    std::array<CFloat32, widest> phasor;
    for (int line = block.line; line < block.endLine(); ++line) {
        const ScannedLine f = forward.next();
        const ScannedLine b = backward.next();
        // Free of branches and scatters, so that the compiler vectorises it.
        for (int i = 0; i < block.samples; ++i) {
            coherence[i] = 0.5F * (f.magnitude[i] + b.magnitude[i]);
            const CFloat32 d = doubleDifference({f.productRe[i], f.productIm[i]}, {b.productRe[i], b.productIm[i]});
            phasor[i].re = coherence[i] >= 0.0F ? d.re : 0.0F;
            phasor[i].im = coherence[i] >= 0.0F ? d.im : 0.0F;
        }
        if (out.coherence) std::copy_n(coherence.data(), block.samples, out.coherence.pointer(line, block.sample));
        if (out.phasor) std::copy_n(phasor.data(), block.samples, out.phasor.pointer(line, block.sample));
        for (int i = 0; out.bins != nullptr && i < block.samples; ++i) {
            if (!(coherence[i] >= 0.0F)) continue;
            bins[coherenceBin(coherence[i])] += {toFixedPoint(phasor[i].re), toFixedPoint(phasor[i].im), 1};
        }
    }
}

}  // namespace

void esdCpu(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream) {
    std::mutex binsMutex;
    parallelFor(blocks.count(), [&](int index) {
        const Region column = region.intersected({region.line, index * blocks.width(), region.lines, blocks.width()});
        parallelBlocks(column, WindowScanner::blockSize, [&](Region block) {
            stream.cancelToken().throwIfCancelled();
            Bins bins{};
            scanBlock(overlap, window, block, out, bins);
            if (out.bins == nullptr) return;
            const std::scoped_lock lock(binsMutex);
            for (int bin = 0; bin < coherenceBins; ++bin) out.bins[index * coherenceBins + bin] += bins[bin];
        });
    });
}

}  // namespace burstlens
