#pragma once

#include <stdexcept>

namespace burstlens {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A parameter or a view that an operator cannot take.
class InvalidArgument : public Error {
public:
    using Error::Error;
};

/// The device is missing, or a call to it failed.
class DeviceError : public Error {
public:
    using Error::Error;
};

class OutOfMemory : public DeviceError {
public:
    using DeviceError::DeviceError;
};

inline void require(bool condition, const char* message) {
    if (!condition) throw InvalidArgument(message);
}

}  // namespace burstlens
