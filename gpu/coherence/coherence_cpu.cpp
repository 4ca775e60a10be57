#include "gpu/coherence/formulas.h"
#include "gpu/coherence/window_scanner.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {

void coherenceCpu(PairView pair, Window window, CoherenceOutputs out, Stream& stream) {
    parallelBlocks(out.region(), WindowScanner::blockSize, [&](Region block) {
        stream.cancelToken().throwIfCancelled();
        thread_local std::vector<float> scratch;
        WindowScanner scanner(pair, window, block, scratch);
        for (int line = block.line; line < block.endLine(); ++line) {
            const ScannedLine scanned = scanner.next();
            if (out.magnitude) std::copy_n(scanned.magnitude, block.samples, out.magnitude.pointer(line, block.sample));
            if (!out.complex) continue;
            CFloat32* gamma = out.complex.pointer(line, block.sample);
            for (int i = 0; i < block.samples; ++i) gamma[i] = {scanned.coherenceRe[i], scanned.coherenceIm[i]};
        }
    });
}

}  // namespace burstlens
