#pragma once

namespace burstlens {

inline constexpr bool builtWithCuda = BURSTLENS_WITH_CUDA != 0;
inline constexpr bool builtWithCpu = BURSTLENS_WITH_CPU != 0;

}  // namespace burstlens

/// Calls `nameCuda` or `nameCpu` with the arguments and the stream. A twin that is not built need not be
/// defined: no Stream can exist for its device.
#define BURSTLENS_DISPATCH(stream, name, ...)                                        \
    do {                                                                             \
        (stream).cancelToken().throwIfCancelled();                                   \
        if ((stream).device().isCuda()) {                                            \
            if constexpr (burstlens::builtWithCuda) name##Cuda(__VA_ARGS__, stream); \
        } else {                                                                     \
            if constexpr (burstlens::builtWithCpu) name##Cpu(__VA_ARGS__, stream);   \
        }                                                                            \
    } while (false)
