#include "app/io/hdf5/access.h"

#include <functional>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/model/product.h"

namespace burstlens::io::hdf5 {
namespace {

bool lastErrorIsTruncation() {
    bool truncated = false;
    const auto look = [](unsigned, const H5E_error2_t* error, void* found) -> herr_t {
        if (error->min_num == H5E_TRUNCATED) *static_cast<bool*>(found) = true;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, look, &truncated);
    return truncated;
}

/// One string of a fixed or a variable length. `read` fills a buffer with the stored type.
std::string readString(hid_t type, hid_t space, const std::function<herr_t(void*)>& read) {
    if (H5Tget_class(type) != H5T_STRING || H5Sget_simple_extent_npoints(space) != 1) return {};
    if (H5Tis_variable_str(type) > 0) {
        char* text = nullptr;
        if (read(static_cast<void*>(&text)) < 0 || text == nullptr) return {};
        return std::string(trimmed(std::unique_ptr<char, decltype(&H5free_memory)>(text, H5free_memory).get()));
    }
    if (H5Tget_size(type) > 4096) return {};
    std::vector<char> text(H5Tget_size(type) + 1);
    return read(text.data()) < 0 ? "" : std::string(trimmed(text.data()));
}

}  // namespace

std::recursive_mutex& Lock::mutex() {
    static std::recursive_mutex one;
    return one;
}

Id::~Id() {
    const Lock lock;
    if (id_ >= 0) H5Idec_ref(id_);
}

std::shared_ptr<Id> openFile(const std::string& path) {
    const Lock lock;
    const Id access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);  // Locks fail on many shared and read-only file systems.
    auto file = std::make_shared<Id>(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    if (*file < 0)
        throw FileError(path, lastErrorIsTruncation() ? "this HDF5 file is truncated" : "this HDF5 file is damaged");
    return file;
}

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

std::vector<std::int64_t> shapeOf(hid_t file, const std::string& place) {
    const Id dataset(H5Dopen2(file, place.c_str(), H5P_DEFAULT));
    const Id space(H5Dget_space(dataset));
    std::vector<hsize_t> extent(std::max(0, H5Sget_simple_extent_ndims(space)));
    H5Sget_simple_extent_dims(space, extent.data(), nullptr);
    return {extent.begin(), extent.end()};
}

std::vector<double> numbersAt(hid_t file, const std::string& place) {
    const Id dataset(H5Dopen2(file, place.c_str(), H5P_DEFAULT));
    const hssize_t count = H5Sget_simple_extent_npoints(Id(H5Dget_space(dataset)));
    if (count < 1 || count > hssize_t{2} * longestSide) return {};
    std::vector<double> values(count);
    if (H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0) return {};
    return values;
}

std::string textAt(hid_t file, const std::string& place) {
    const Id dataset(H5Dopen2(file, place.c_str(), H5P_DEFAULT));
    const Id type(H5Dget_type(dataset));
    return readString(type, Id(H5Dget_space(dataset)),
                      [&](void* to) { return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, to); });
}

std::vector<double> numbersAttribute(hid_t dataset, const char* name, int count) {
    const Id attribute(H5Aopen(dataset, name, H5P_DEFAULT));
    std::vector<double> values(count);
    if (H5Sget_simple_extent_npoints(Id(H5Aget_space(attribute))) != count ||
        H5Aread(attribute, H5T_NATIVE_DOUBLE, values.data()) < 0)
        return {};
    return values;
}

std::optional<double> numberAttribute(hid_t dataset, const char* name) {
    const std::vector<double> values = numbersAttribute(dataset, name, 1);
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

std::string textAttribute(hid_t dataset, const char* name) {
    const Id attribute(H5Aopen(dataset, name, H5P_DEFAULT));
    const Id type(H5Aget_type(attribute));
    return readString(type, Id(H5Aget_space(attribute)), [&](void* to) { return H5Aread(attribute, type, to); });
}

}  // namespace burstlens::io::hdf5
