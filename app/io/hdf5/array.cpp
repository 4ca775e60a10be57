#include "app/io/hdf5/array.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/text.h"
#include "app/io/files/chunk_spill.h"
#include "app/io/files/file_stamp.h"
#include "app/io/files/handle_pool.h"
#include "app/io/files/input_files.h"
#include "app/io/memory_shares.h"

namespace burstlens::io::hdf5 {
namespace {

/// The names of a complex type's real and imaginary part.
using Parts = std::array<std::string, 2>;

std::optional<Parts> complexPartsOf(hid_t type) {
    if (H5Tget_class(type) != H5T_COMPOUND || H5Tget_nmembers(type) != 2) return std::nullopt;
    Parts parts;
    for (unsigned index = 0; index < 2; ++index) {
        const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, index), H5free_memory);
        if (name) parts.at(index) = name.get();
    }
    const auto startWith = [&](char first, char second) {
        return lowerCase(parts[0]).starts_with(first) && lowerCase(parts[1]).starts_with(second);
    };
    if (startWith('i', 'r')) std::swap(parts[0], parts[1]);
    if (!startWith('r', 'i') && !startWith('i', 'q')) return std::nullopt;
    return parts;
}

/// By GDAL's names. Empty for what is no number.
std::string typeNameOf(hid_t type) {
    const std::string bits = std::to_string(8 * H5Tget_size(type));
    if (H5Tget_class(type) == H5T_FLOAT) return "Float" + bits;
    if (H5Tget_class(type) != H5T_INTEGER) return {};
    if (H5Tget_sign(type) != H5T_SGN_NONE) return "Int" + bits;
    return bits == "8" ? "Byte" : "UInt" + bits;
}

/// Empty if the dataset is not stored in chunks.
Size chunkSizeOf(hid_t dataset) {
    const Id creation(H5Dget_create_plist(dataset));
    std::array<hsize_t, 2> chunk{};
    if (H5Pget_layout(creation) != H5D_CHUNKED || H5Pget_chunk(creation, 2, chunk.data()) != 2) return {};
    return {static_cast<int>(std::min<hsize_t>(chunk[0], longestSide)),
            static_cast<int>(std::min<hsize_t>(chunk[1], longestSide))};
}

Encoding encodingOf(hid_t dataset) {
    Encoding encoding{.scale = numberAttribute(dataset, "scale_factor").value_or(1),
                      .offset = numberAttribute(dataset, "add_offset").value_or(0),
                      .noData = numberAttribute(dataset, "_FillValue"),
                      .unit = textAttribute(dataset, "units"),
                      .missingValue = numberAttribute(dataset, "missing_value")};
    if (!encoding.noData) std::swap(encoding.noData, encoding.missingValue);
    const std::vector<double> range = numbersAttribute(dataset, "valid_range", 2);
    encoding.leastValid =
        numberAttribute(dataset, "valid_min").value_or(range.empty() ? encoding.leastValid : range[0]);
    encoding.mostValid = numberAttribute(dataset, "valid_max").value_or(range.empty() ? encoding.mostValid : range[1]);
    return encoding;
}

/// A virtual dataset takes its pixels from other files, and the library gives zeros for one that is missing.
std::vector<FileStamp> stampVirtualSources(hid_t dataset, const std::string& path) {
    std::vector<FileStamp> stamps;
    const Id creation(H5Dget_create_plist(dataset));
    std::size_t count = 0;
    if (H5Pget_layout(creation) != H5D_VIRTUAL || H5Pget_virtual_count(creation, &count) < 0) return stamps;
    for (std::size_t index = 0; index < count; ++index) {
        std::array<char, 4096> name{};
        H5Pget_virtual_filename(creation, index, name.data(), name.size() - 1);
        if (std::string_view(name.data()) == ".") continue;
        const std::filesystem::path source = std::filesystem::path(path).parent_path() / name.data();
        if (std::error_code ignored; !std::filesystem::is_regular_file(source, ignored))
            throw FileError(path, "it takes pixels from " + source.string() + ", which is missing");
        InputFiles::note(source.string());
        stamps.emplace_back(source.string());
    }
    return stamps;
}

struct ArrayLayout {
    std::string path;
    std::string place;
    Size size;
    Size chunk;
    std::optional<Parts> parts;
    Encoding encoding;
    std::vector<FileStamp> files;

    SampleType type() const { return parts ? SampleType::CFloat32 : SampleType::Float32; }
};

/// An open dataset that inflates each chunk once while it is read in strips. A row of chunks waits in the library's
/// cache if that has room, and else in a temporary file.
class OpenArray {
public:
    explicit OpenArray(const ArrayLayout& layout) : layout_(layout) {
        const std::int64_t chunkBytes = layout.chunk.pixels() * bytesOf(layout.type());
        const std::int64_t rowBytes = chunkBytes * divideUp(layout.size.samples, std::max(1, layout.chunk.samples));
        const bool fits = rowBytes <= decodedChunkAllowance();
        if (!fits) spill_.emplace(layout.size, layout.chunk, layout.type(), layout.path);
        const Id access(H5Pcreate(H5P_DATASET_ACCESS));
        H5Pset_chunk_cache(access, 4099, fits ? std::min(2 * rowBytes, decodedChunkAllowance()) : 0, 1);
        dataset_.emplace(H5Dopen2(*openFile(layout.path), layout.place.c_str(), access));
        memoryType_.emplace(layout.parts ? H5Tcreate(H5T_COMPOUND, sizeof(CFloat32)) : H5Tcopy(H5T_NATIVE_FLOAT));
        if (!layout.parts) return;
        H5Tinsert(*memoryType_, layout.parts->at(0).c_str(), offsetof(CFloat32, re), H5T_NATIVE_FLOAT);
        H5Tinsert(*memoryType_, layout.parts->at(1).c_str(), offsetof(CFloat32, im), H5T_NATIVE_FLOAT);
    }

    void read(AnyView out, const CancelToken& cancel) {
        if (!spill_) return readDirectly(out);
        spill_->read(out, [&](AnyView chunk) {
            cancel.throwIfCancelled();
            readDirectly(chunk);
        });
    }

private:
    void readDirectly(AnyView out) const {
        using Extent = std::array<hsize_t, 2>;
        const auto extent = [](std::int64_t lines, std::int64_t samples) {
            return Extent{static_cast<hsize_t>(lines), static_cast<hsize_t>(samples)};
        };
        const Extent count = extent(out.region.lines, out.region.samples);
        const Id inFile(H5Dget_space(*dataset_));
        const Id inMemory(H5Screate_simple(2, extent(out.region.lines, out.pitch).data(), nullptr));
        H5Sselect_hyperslab(inFile, H5S_SELECT_SET, extent(out.region.line, out.region.sample).data(), nullptr,
                            count.data(), nullptr);
        H5Sselect_hyperslab(inMemory, H5S_SELECT_SET, Extent{}.data(), nullptr, count.data(), nullptr);
        if (H5Dread(*dataset_, *memoryType_, inMemory, inFile, H5P_DEFAULT, out.data) < 0) {
            throw FileError(
                layout_.path,
                fmt::format("the image is damaged near line {}, or uses a compression that this HDF5 library lacks",
                            out.region.line));
        }
    }

    ArrayLayout layout_;
    std::optional<Id> dataset_;
    std::optional<Id> memoryType_;
    std::optional<ChunkSpill> spill_;
};

class ArraySource : public Source {
public:
    explicit ArraySource(const ArrayLayout& layout)
        : Source(layout.size, layout.type(), makeKey("hdf5", layout)),
          encoding_(layout.encoding),
          stamp_(layout.path),
          handles_([layout] { return std::make_shared<OpenArray>(layout); }) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        {
            const Lock lock;
            stamp_.check();
            handles_.borrow()->read(out, cancel);
            stamp_.check();
        }
        encoding_.decode(out);
    }

    bool readsInParallel() const override { return false; }

private:
    Encoding encoding_;
    FileStamp stamp_;
    HandlePool<OpenArray> handles_;
};

}  // namespace

std::optional<Array> openArray(hid_t file, const std::string& place, const std::string& path) {
    const std::vector<std::int64_t> shape = shapeOf(file, place);
    if (shape.size() != 2 || shape[0] == 0 || shape[1] == 0) return std::nullopt;
    const Id dataset(H5Dopen2(file, place.c_str(), H5P_DEFAULT));
    const Id type(H5Dget_type(dataset));
    const std::optional<Parts> parts = complexPartsOf(type);
    const std::string typeName = parts ? 'C' + typeNameOf(Id(H5Tget_member_type(type, 0))) : typeNameOf(type);
    if (typeName.size() < 2) return std::nullopt;
    std::vector<FileStamp> files = stampVirtualSources(dataset, path);
    files.emplace_back(path);
    Encoding encoding = encodingOf(dataset);
    // NISAR's own limits are nominal, and real values pass them.
    if (place.starts_with("/science/"))
        encoding = {
            .scale = encoding.scale, .offset = encoding.offset, .noData = encoding.noData, .unit = encoding.unit};
    const ArrayLayout layout{path,     place, checkedSize(shape[0], shape[1], path), chunkSizeOf(dataset), parts,
                             encoding, files};
    return Array{std::make_shared<ArraySource>(layout), typeName, encoding};
}

std::optional<Encoding> signedByteEncoding(const std::string& path, const std::string& place) {
    const Lock lock;
    const std::shared_ptr<Id> file = openFile(path);
    for (const std::string& candidate : pathsIn(*file)) {
        std::string spelled = candidate;
        std::ranges::replace(spelled, ' ', '_');
        const bool isWanted = place.empty() || place == candidate || place == spelled;
        if (!isWanted || shapeOf(*file, candidate).size() < 2) continue;
        const Id dataset(H5Dopen2(*file, candidate.c_str(), H5P_DEFAULT));
        const Id type(H5Dget_type(dataset));
        if (H5Tget_class(type) != H5T_INTEGER || H5Tget_size(type) != 1 || H5Tget_sign(type) != H5T_SGN_2) continue;
        Encoding encoding = encodingOf(dataset);
        encoding.isSignedByte = true;
        return encoding;
    }
    return std::nullopt;
}

}  // namespace burstlens::io::hdf5
