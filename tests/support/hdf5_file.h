#pragma once

#include <hdf5.h>

#include <QString>
#include <map>
#include <vector>

#include "gpu/runtime/region.h"

namespace burstlens::testing {

/// A new HDF5 file of real arrays, which is complete once this object has gone.
class Hdf5File {
public:
    using Attributes = std::map<std::string, std::vector<double>>;

    explicit Hdf5File(const QString& path)
        : file_(H5Fcreate(qUtf8Printable(path), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)) {
        H5Pset_create_intermediate_group(links_, 1);
    }
    Hdf5File(const Hdf5File&) = delete;
    Hdf5File& operator=(const Hdf5File&) = delete;
    ~Hdf5File() { release({links_, file_}); }

    /// Stores values, line by line, and their attributes as numbers of `type`.
    Hdf5File& addArray(const char* place, Size size, hid_t type, const std::vector<double>& values,
                       const Attributes& attributes = {}) {
        const hid_t space = makeSpace(size);
        const hid_t dataset = H5Dcreate2(file_, place, type, space, links_, H5P_DEFAULT, H5P_DEFAULT);
        H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
        for (const auto& [name, numbers] : attributes) {
            const hsize_t count = numbers.size();
            const hid_t list = H5Screate_simple(1, &count, nullptr);
            const hid_t attribute = H5Acreate2(dataset, name.c_str(), type, list, H5P_DEFAULT, H5P_DEFAULT);
            H5Awrite(attribute, H5T_NATIVE_DOUBLE, numbers.data());
            release({attribute, list});
        }
        release({dataset, space});
        return *this;
    }

    /// Adds two bands of one size, one after the other.
    Hdf5File& addCube(const char* place, Size size, hid_t type, const std::vector<double>& values) {
        const std::vector<hsize_t> extent{2, static_cast<hsize_t>(size.lines), static_cast<hsize_t>(size.samples)};
        const hid_t space = H5Screate_simple(3, extent.data(), nullptr);
        const hid_t dataset = H5Dcreate2(file_, place, type, space, links_, H5P_DEFAULT, H5P_DEFAULT);
        H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
        release({dataset, space});
        return *this;
    }

    /// Adds an array of any type, which holds its fill value.
    Hdf5File& addEmptyArray(const char* place, Size size, hid_t type) {
        const hid_t space = makeSpace(size);
        release({H5Dcreate2(file_, place, type, space, links_, H5P_DEFAULT, H5P_DEFAULT), space});
        return *this;
    }

    /// Adds a virtual dataset of floats, which shows the array at the same place in another file.
    Hdf5File& addVirtualArray(const char* place, Size size, const char* sourceFile) {
        const hid_t space = makeSpace(size);
        const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
        H5Pset_virtual(creation, space, sourceFile, place, space);
        release({H5Dcreate2(file_, place, H5T_IEEE_F32LE, space, links_, creation, H5P_DEFAULT), creation, space});
        return *this;
    }

private:
    static hid_t makeSpace(Size size) {
        const std::vector<hsize_t> extent{static_cast<hsize_t>(size.lines), static_cast<hsize_t>(size.samples)};
        return H5Screate_simple(2, extent.data(), nullptr);
    }
    static void release(std::initializer_list<hid_t> ids) {
        for (const hid_t id : ids) H5Idec_ref(id);
    }

    hid_t file_;
    hid_t links_ = H5Pcreate(H5P_LINK_CREATE);
};

}  // namespace burstlens::testing
