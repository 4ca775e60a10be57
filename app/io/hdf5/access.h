#pragma once

#include <hdf5.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

/// The few calls into the HDF5 library that the reader needs.
namespace burstlens::io::hdf5 {

/// Holds the library, which not every build makes safe for threads, and keeps its messages off the terminal.
class Lock {
public:
    Lock() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

private:
    static std::recursive_mutex& mutex();

    std::scoped_lock<std::recursive_mutex> lock_{mutex()};
};

/// Owns an identifier of any kind. A failed call's negative one is allowed, and fails every later call.
class Id {
public:
    explicit Id(hid_t id) : id_(id) {}
    Id(const Id&) = delete;
    Id& operator=(const Id&) = delete;
    ~Id();

    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

/// For reading. Throws FileError.
std::shared_ptr<Id> openFile(const std::string& path);

/// The paths of what the file really holds. Its own lists of polarisations and frequencies overstate.
std::vector<std::string> pathsIn(hid_t file);

/// Empty if there is no such dataset.
std::vector<std::int64_t> shapeOf(hid_t file, const std::string& place);
std::vector<double> numbersAt(hid_t file, const std::string& place);
std::string textAt(hid_t file, const std::string& place);

/// Empty unless the attribute has that many numbers.
std::vector<double> numbersAttribute(hid_t dataset, const char* name, int count);
std::optional<double> numberAttribute(hid_t dataset, const char* name);
std::string textAttribute(hid_t dataset, const char* name);

}  // namespace burstlens::io::hdf5
