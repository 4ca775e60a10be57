#include <vector>

#include "gpu/display/formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// One channel's values along the rows of a block of the screen. Its cells are summed down first, and then across.
class ChannelRows {
public:
    ChannelRows(const ScreenChannel& channel, Region block) : channel_(channel), values_(block.samples, noData) {
        if (!channel) return;
        for (int x = block.sample; x < block.endSample(); ++x) {
            const Footprint columns = columns_.emplace_back(channel.across.under(x));
            if (columns.first == columns.end) continue;
            if (firstCell_ == endCell_) firstCell_ = columns.first;
            endCell_ = columns.end;
        }
        sums_.resize(endCell_ - firstCell_);
    }

    void moveTo(int y) {
        if (!channel_) return;
        const Footprint lines = channel_.down.under(y);
        if (lines == lines_) return;  // A magnified cell covers several rows.
        lines_ = lines;
        std::fill(sums_.begin(), sums_.end(), Cell{});
        for (int line = lines.first; line < lines.end; ++line) {
            const float weight = lines.weight(line);
            const Cell* cells = channel_.channel.cells.pointer(line, firstCell_);
            for (std::size_t i = 0; i < sums_.size(); ++i) add(sums_[i], cells[i], weight);
        }
        for (std::size_t x = 0; x < columns_.size(); ++x) {
            const Footprint columns = columns_[x];
            if (x > 0 && columns == columns_[x - 1]) {
                values_[x] = values_[x - 1];
                continue;
            }
            Cell sum{};
            for (int cell = columns.first; cell < columns.end; ++cell)
                add(sum, sums_[cell - firstCell_], columns.weight(cell));
            values_[x] = valueOf(sum, channel_.channel.quantity);
        }
    }

    /// `x` counts from the block's left edge.
    float value(int x) const { return values_[x]; }

private:
    ScreenChannel channel_;
    std::vector<Footprint> columns_;
    int firstCell_ = 0;
    int endCell_ = 0;
    Footprint lines_{};
    std::vector<Cell> sums_;
    std::vector<float> values_;
};

}  // namespace

void paintCpu(const PaintFormula& shared, Stream& stream) {
    parallelBlocks(shared.out.region, {32, 2048}, [&](Region block) {
        stream.cancelToken().throwIfCancelled();
        const PaintFormula formula = shared;
        std::vector<ChannelRows> rows;
        for (const ScreenChannel& channel : formula.channels) rows.emplace_back(channel, block);
        for (int y = block.line; y < block.endLine(); ++y) {
            for (ChannelRows& channel : rows) channel.moveTo(y);
            Argb* out = formula.out.pointer(y, block.sample);
            for (int x = 0; x < block.samples; ++x)
                out[x] = formula.colourOf([&](PaintFormula::Role role) { return rows[role].value(x); });
        }
    });
}

}  // namespace burstlens
