#include <hdf5.h>

#include <mutex>

#include "app/data/file_stamp.h"
#include "app/data/formats.h"
#include "app/data/gdal_access.h"
#include "app/engine/file_error.h"
#include "app/sar/swath.h"

namespace burstlens {
namespace {

/// Room for a row of chunks, so that reading it in strips inflates each chunk once.
constexpr std::size_t chunkCacheBytes = 128 << 20;

/// Holds the library, which not every build makes safe for threads, and keeps its messages off the terminal.
class Hdf5Lock {
public:
    Hdf5Lock() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

private:
    static std::recursive_mutex& mutex() {
        static std::recursive_mutex one;
        return one;
    }
    std::scoped_lock<std::recursive_mutex> lock_{mutex()};
};

/// Owns an identifier of any kind. A failed call's negative one is allowed, and fails every later call.
class Id {
public:
    explicit Id(hid_t id) : id_(id) {}
    Id(const Id&) = delete;
    Id& operator=(const Id&) = delete;
    ~Id() {
        const Hdf5Lock lock;
        if (id_ >= 0) H5Idec_ref(id_);
    }
    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

struct ComplexLayout {
    std::array<std::string, 2> members;
    std::string typeName;
};

std::optional<ComplexLayout> complexLayoutOf(hid_t dataset) {
    const Id type(H5Dget_type(dataset));
    if (H5Tget_class(type) != H5T_COMPOUND || H5Tget_nmembers(type) != 2) return std::nullopt;
    ComplexLayout layout;
    for (unsigned index = 0; index < 2; ++index) {
        const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, index), H5free_memory);
        if (name) layout.members.at(index) = name.get();
    }
    const auto startsWith = [&](int index, char letter) {
        return lowerCase(layout.members.at(index)).starts_with(letter);
    };
    if (startsWith(0, 'i') && startsWith(1, 'r')) std::swap(layout.members[0], layout.members[1]);
    if (!(startsWith(0, 'r') && startsWith(1, 'i')) && !(startsWith(0, 'i') && startsWith(1, 'q'))) return std::nullopt;
    const Id part(H5Tget_member_type(type, 0));
    layout.typeName = (H5Tget_class(part) == H5T_FLOAT ? "CFloat" : "CInt") + std::to_string(8 * H5Tget_size(part));
    return layout;
}

class Hdf5Source : public Source {
public:
    Hdf5Source(std::shared_ptr<const Id> dataset, Size size, const ComplexLayout& layout, std::string path)
        : Source(size, SampleType::CFloat32), dataset_(std::move(dataset)), path_(std::move(path)), stamp_(path_) {
        H5Tinsert(memoryType_, layout.members[0].c_str(), offsetof(CFloat32, re), H5T_NATIVE_FLOAT);
        H5Tinsert(memoryType_, layout.members[1].c_str(), offsetof(CFloat32, im), H5T_NATIVE_FLOAT);
    }

    void readOnHost(AnyView out, const CancelToken&) const override {
        using Extent = std::array<hsize_t, 2>;
        const auto extent = [](std::int64_t lines, std::int64_t samples) {
            return Extent{static_cast<hsize_t>(lines), static_cast<hsize_t>(samples)};
        };
        const Hdf5Lock lock;
        const Extent count = extent(out.region.lines, out.region.samples);
        const Id inFile(H5Dget_space(*dataset_));
        const Id inMemory(H5Screate_simple(2, extent(out.region.lines, out.pitch).data(), nullptr));
        H5Sselect_hyperslab(inFile, H5S_SELECT_SET, extent(out.region.line, out.region.sample).data(), nullptr,
                            count.data(), nullptr);
        H5Sselect_hyperslab(inMemory, H5S_SELECT_SET, Extent{}.data(), nullptr, count.data(), nullptr);
        const herr_t status = H5Dread(*dataset_, memoryType_, inMemory, inFile, H5P_DEFAULT, out.data);
        stamp_.check();
        if (status < 0) {
            throw FileError(path_, "the image is damaged near line " + std::to_string(out.region.line) +
                                       ", or uses a compression that this HDF5 library lacks");
        }
    }

    bool readsInParallel() const override { return false; }

private:
    std::shared_ptr<const Id> dataset_;
    Id memoryType_{H5Tcreate(H5T_COMPOUND, sizeof(CFloat32))};
    std::string path_;
    FileStamp stamp_;
};

/// The numbers of the first of these datasets that the group has.
std::vector<double> numbersIn(hid_t file, const std::string& group, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        const Id dataset(H5Dopen2(file, (group + name).c_str(), H5P_DEFAULT));
        const hssize_t count = H5Sget_simple_extent_npoints(Id(H5Dget_space(dataset)));
        if (count < 1 || count > longestSide) continue;
        std::vector<double> values(count);
        if (H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0) return values;
    }
    return {};
}

Georeference georeferenceIn(hid_t file, const std::string& group, Size size) {
    Georeference georeference;
    const auto along = numbersIn(file, group, {"sceneCenterAlongTrackSpacing"});
    const auto across = numbersIn(file, group, {"sceneCenterGroundRangeSpacing"});
    if (!along.empty() && !across.empty() && along[0] > 0 && across[0] > 0)
        georeference.spacing = {along[0], across[0]};

    const auto x = numbersIn(file, group, {"x_coordinates", "xCoordinates"});
    const auto y = numbersIn(file, group, {"y_coordinates", "yCoordinates"});
    const auto epsg = numbersIn(file, group, {"projection"});
    if (std::ssize(x) != size.samples || std::ssize(y) != size.lines || std::min(size.lines, size.samples) < 2)
        return georeference;
    const double stepX = (x.back() - x.front()) / (size.samples - 1);
    const double stepY = (y.back() - y.front()) / (size.lines - 1);
    georeference.transform = {x[0] - stepX / 2, stepX, 0, y[0] - stepY / 2, 0, stepY};  // They are pixel centres.
    if (!epsg.empty() && epsg[0] > 0) georeference.crs = "EPSG:" + fixedText(epsg[0], 0);
    completeGeoreference(georeference, size);
    return georeference;
}

/// The paths of what the file really holds. Its own lists of polarisations and frequencies overstate.
std::vector<std::string> pathsIn(hid_t file) {
    std::vector<std::string> paths;
    const auto visit = [](hid_t, const char* name, const H5L_info_t* link, void* found) -> herr_t {
        if (link->type == H5L_TYPE_HARD)
            static_cast<std::vector<std::string>*>(found)->push_back('/' + std::string(name));
        return 0;
    };
    H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, visit, &paths);
    return paths;
}

std::optional<Image> imageAt(hid_t file, const std::string& place, const std::string& path) {
    const Id access(H5Pcreate(H5P_DATASET_ACCESS));
    H5Pset_chunk_cache(access, 4099, chunkCacheBytes, 1);
    const auto dataset = std::make_shared<const Id>(H5Dopen2(file, place.c_str(), access));
    const auto layout = complexLayoutOf(*dataset);
    const Id space(H5Dget_space(*dataset));
    if (!layout || H5Sget_simple_extent_ndims(space) != 2) return std::nullopt;
    std::array<hsize_t, 2> extent{};
    H5Sget_simple_extent_dims(space, extent.data(), nullptr);
    const Size size = checkedSize(static_cast<std::int64_t>(extent[0]), static_cast<std::int64_t>(extent[1]), path);

    const std::string group = place.substr(0, place.rfind('/') + 1);
    const std::string leaf = place.substr(group.size());
    Image image{leaf,
                {leaf, place, place.substr(1)},
                std::make_shared<Hdf5Source>(dataset, size, *layout, path),
                layout->typeName,
                georeferenceIn(file, group, size),
                leaf.size() == 2 ? upperCase(leaf) : ""};
    if (const std::size_t at = place.rfind("/frequency"); at != std::string::npos) {
        for (const double seconds : numbersIn(file, place.substr(0, at + 1), {"zeroDopplerTimeSpacing"}))
            image.sampling.lineInterval = seconds > 0 ? seconds : 0;
        for (const double metres : numbersIn(file, group, {"slantRangeSpacing"}))
            image.sampling.rangeRateHz = metres > 0 ? lightSpeed / (2 * metres) : 0;
        image.name = place.substr(at + 1);
        image.aliases.push_back(image.name.substr(std::string_view("frequency").size()));
    } else if (group != "/data/") {
        image.name = place.substr(1);
    }
    return image;
}

std::string formatOf(const std::string& place) {
    if (place.starts_with("/science/")) return place.find("/grids/") == std::string::npos ? "NISAR RSLC" : "NISAR GSLC";
    return place.starts_with("/data/") ? "OPERA CSLC" : "HDF5";
}

}  // namespace

std::optional<Dataset> readHdf5(const std::string& path) {
    const Hdf5Lock lock;
    const Id access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);  // Locks fail on many shared and read-only file systems.
    const Id file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    if (file < 0) throw FileError(path, "this HDF5 file is truncated or damaged");
    Dataset dataset{path};
    for (const std::string& place : pathsIn(file)) {
        if (place.find("/metadata/") != std::string::npos) continue;
        auto image = imageAt(file, place, path);
        if (!image) continue;
        if (dataset.images.empty()) dataset.format = formatOf(place);
        dataset.images.push_back(std::move(*image));
    }
    return dataset.images.empty() ? std::nullopt : std::optional(std::move(dataset));
}

}  // namespace burstlens
