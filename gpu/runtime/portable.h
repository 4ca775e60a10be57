#pragma once

/// Marks a formula that the CUDA kernel and its CPU twin share.
#ifdef __CUDACC__
#define BURSTLENS_SHARED __host__ __device__ __forceinline__
#else
#define BURSTLENS_SHARED inline
#endif
