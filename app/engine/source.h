#pragma once

#include "app/engine/cached_raster.h"

namespace burstlens {

/// A raster that is read on the host, by the reading threads: a file, or a simulation.
class Source : public CachedRaster, public std::enable_shared_from_this<Source> {
public:
    Source(Size size, SampleType type, const std::string& key = uniqueKey()) : CachedRaster(size, type, key) {}

    /// Fills a view in host memory. Throws FileError. Only a read that can take long need watch `cancel`.
    virtual void readOnHost(AnyView out, const CancelToken& cancel) const = 0;
    /// Whether several threads gain by reading at once. If not, reads come one by one, in the order asked.
    virtual bool readsInParallel() const { return true; }
    /// Reads that start at multiples of this decode nothing twice.
    virtual int blockLines() const { return 1; }

    void prefetch(Region region, Context& context) const final;
    bool seeksCheaply() const override { return true; }

private:
    Finish produce(const Tile& out, Context& context) const final;
};

using SourcePtr = std::shared_ptr<const Source>;

/// Values on the host, line by line. The key names them.
SourcePtr hostRaster(std::vector<float> values, Size size, const std::string& key = uniqueKey());

}  // namespace burstlens
