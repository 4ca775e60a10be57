#pragma once

/// BURSTLENS_SHARED marks a formula that the CUDA kernel and its CPU twin share. BURSTLENS_UNROLL unrolls a short loop
/// in it, so that the CPU's loop around the formula can be vectorised.
#ifdef __CUDACC__
#define BURSTLENS_SHARED __host__ __device__ __forceinline__
#define BURSTLENS_UNROLL
#else
#define BURSTLENS_SHARED inline
#define BURSTLENS_UNROLL _Pragma("GCC unroll 16")
#endif
