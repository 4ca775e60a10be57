#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gpu/runtime/view.h"

namespace burstlens::io {

/// Keeps the last two rows of an image's decoded chunks in a nameless temporary file. It serves images whose row of
/// chunks is too large for memory, where each strip would otherwise decode the whole row again.
class ChunkSpill {
public:
    /// `shownAs` names the image in errors.
    ChunkSpill(Size image, Size chunk, SampleType type, std::string shownAs);

    /// `decode` fills a whole chunk that is not kept yet.
    void read(AnyView out, const std::function<void(AnyView)>& decode);

private:
    void readFromChunk(int row, int column, AnyView out, const std::function<void(AnyView)>& decode);
    void check(bool succeeded) const;

    Size image_;
    Size chunk_;
    SampleType type_;
    std::string shownAs_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
    std::vector<int> rowInSlot_;
    std::vector<std::byte> buffer_;
};

}  // namespace burstlens::io
