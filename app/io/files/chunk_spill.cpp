#include "app/io/files/chunk_spill.h"

#include <unistd.h>

#include <cstring>
#include <system_error>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {

ChunkSpill::ChunkSpill(Size image, Size chunk, SampleType type, std::string shownAs)
    : image_(image),
      chunk_(chunk),
      type_(type),
      shownAs_(std::move(shownAs)),
      rowInSlot_(std::size_t{2} * divideUp(image.samples, chunk.samples), -1) {
    check(file_ != nullptr);
}

void ChunkSpill::read(AnyView out, const std::function<void(AnyView)>& decode) {
    const Region chunks = out.region.inBlocks(chunk_);
    for (int row = chunks.line; row < chunks.endLine(); ++row) {
        for (int column = chunks.sample; column < chunks.endSample(); ++column) readFromChunk(row, column, out, decode);
    }
}

void ChunkSpill::readFromChunk(int row, int column, AnyView out, const std::function<void(AnyView)>& decode) {
    const Region whole = Region{row, column, 1, 1}.inPixels(chunk_).intersected(Region::of(image_));
    const Region wanted = whole.intersected(out.region);
    buffer_.resize(whole.pixels() * bytesOf(type_));
    const AnyView chunk(buffer_.data(), whole, whole.samples, type_);

    const int slot = 2 * column + row % 2;
    const std::int64_t start = slot * chunk_.pixels() * bytesOf(type_);
    if (rowInSlot_[slot] == row) {
        std::byte* first = chunk.pointer(wanted.line, whole.sample);
        const std::int64_t bytes = wanted.lines * chunk.pitchBytes();
        check(pread(fileno(file_.get()), first, bytes, start + (first - buffer_.data())) == bytes);
    } else {
        rowInSlot_[slot] = -1;
        decode(chunk);
        check(pwrite(fileno(file_.get()), buffer_.data(), buffer_.size(), start) == std::ssize(buffer_));
        rowInSlot_[slot] = row;
    }
    for (int line = wanted.line; line < wanted.endLine(); ++line)
        std::memcpy(out.pointer(line, wanted.sample), chunk.pointer(line, wanted.sample),
                    wanted.samples * bytesOf(type_));
}

void ChunkSpill::check(bool succeeded) const {
    if (succeeded) return;
    throw FileError(shownAs_, "a row of its chunks fits neither the memory limit nor a temporary file (" +
                                  lowerCase(std::generic_category().message(errno)) +
                                  "). Raise --memory-limit, or make room in /tmp");
}

}  // namespace burstlens::io
