# The operators. This folder also builds alone, with nothing but CMake, a C++ compiler and nvcc:
#   cmake -S gpu -B build-gpu && cmake --build build-gpu && ctest --test-dir build-gpu
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(BurstlensGpu VERSION 0.1.0 LANGUAGES CXX)
  include(cmake/Options.cmake)
  enable_testing()
endif()
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH source_root)

find_package(Threads REQUIRED)
find_package(TBB CONFIG QUIET)
find_package(hwy CONFIG QUIET)
find_path(FFTW_HEADERS fftw3.h)
find_library(FFTW_LIBRARY fftw3f)
set(BURSTLENS_WITH_CPU OFF)
if(TBB_FOUND AND hwy_FOUND AND FFTW_HEADERS AND FFTW_LIBRARY)
  set(BURSTLENS_WITH_CPU ON)
elseif(BURSTLENS_WITH_CUDA AND PROJECT_NAME STREQUAL "BurstlensGpu")
  message(NOTICE "Highway, oneTBB or FFTW is missing, so only the CUDA side is built.")
else()
  message(FATAL_ERROR "The CPU operators need Highway, oneTBB and FFTW (libhwy-dev, libtbb-dev and libfftw3-dev).")
endif()

add_library(burstlens_gpu STATIC
  runtime/buffer.cpp runtime/device.cpp runtime/host_pool.cpp runtime/parallel.cpp runtime/stream.cpp
  runtime/system.cpp
  coherence/coherence.cpp
  display/display.cpp display/histogram.cpp display/palettes.cpp
  esd/criteria.cpp esd/esd.cpp esd/estimate.cpp
  fourier/fft.cpp fourier/fringes.cpp fourier/ofdm.cpp fourier/spectra.cpp fourier/spectrogram.cpp
  geocode/geocode.cpp interferogram/goldstein.cpp interferogram/interferogram.cpp offsets/offsets.cpp tops/tops.cpp
  blur/blur.cpp blur/planes.cpp image/image.cpp matching/matching.cpp
  wavelet/cycle_spinning.cpp wavelet/gains.cpp wavelet/levels.cpp wavelet/wavelet.cpp)
target_include_directories(burstlens_gpu PUBLIC "$<BUILD_INTERFACE:${source_root}>")
target_compile_features(burstlens_gpu INTERFACE cxx_std_20)
target_link_libraries(burstlens_gpu PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(burstlens_gpu PRIVATE
  BURSTLENS_WITH_CUDA=$<BOOL:${BURSTLENS_WITH_CUDA}> BURSTLENS_WITH_CPU=$<BOOL:${BURSTLENS_WITH_CPU}>)
# Neither flag changes a result. Without them, loops with a square root or a comparison are not vectorised.
target_compile_options(burstlens_gpu PRIVATE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-fno-math-errno;-fno-trapping-math>")

if(BURSTLENS_WITH_CPU)
  target_sources(burstlens_gpu PRIVATE
    coherence/coherence_cpu.cpp coherence/line_kernels.cpp coherence/window_scanner.cpp
    display/histogram_cpu.cpp display/paint_cpu.cpp display/reduce_cpu.cpp image/moments_cpu.cpp esd/esd_cpu.cpp fourier/fft_cpu.cpp fourier/ofdm_cpu.cpp geocode/geocode_cpu.cpp
    tops/terrain_cpu.cpp tops/tops_cpu.cpp
    fourier/spectrogram_cpu.cpp blur/blur_cpu.cpp blur/blur_rgba8_cpu.cpp matching/matching_cpu.cpp wavelet/wavelet_cpu.cpp)
  target_link_libraries(burstlens_gpu PRIVATE TBB::tbb hwy::hwy "${FFTW_LIBRARY}")
  target_include_directories(burstlens_gpu PRIVATE "${FFTW_HEADERS}")
  target_compile_definitions(burstlens_gpu PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)
endif()

if(BURSTLENS_WITH_CUDA)
  target_sources(burstlens_gpu PRIVATE
    runtime/cuda_api.cu coherence/coherence.cu display/display.cu display/histogram.cu esd/esd.cu tops/tops.cu
    esd/criteria.cu fourier/fft.cu fourier/ofdm.cu fourier/spectra.cu geocode/geocode.cu interferogram/interferogram.cu
    blur/blur.cu blur/blur_rgba8.cu blur/planes.cu image/image.cu matching/matching.cu offsets/offsets.cu
    blur/gaussian_bytes.cu fourier/spectrogram.cu interferogram/look_sums.cu
    wavelet/cycle_spinning.cu wavelet/levels.cu wavelet/wavelet.cu)
  # Roots and quotients within 2 ulp, in one instruction each. Denormals cannot occur between the power limits.
  set_source_files_properties(coherence/coherence.cu esd/esd.cu PROPERTIES
    COMPILE_OPTIONS "--prec-sqrt=false;--prec-div=false;--ftz=true")
  # The blur's rounding leaves room for the reciprocal's 1 ulp.
  set_source_files_properties(blur/blur.cu blur/gaussian_bytes.cu PROPERTIES COMPILE_OPTIONS --prec-div=false)
endif()

target_compile_definitions(burstlens_gpu PUBLIC BURSTLENS_WITH_SURF=$<BOOL:${BURSTLENS_SURF}>)
if(BURSTLENS_SURF)
  target_sources(burstlens_gpu PRIVATE surf/surf.cpp)
  # Without fused multiply-adds, both devices find the same maxima.
  if(BURSTLENS_WITH_CPU)
    target_sources(burstlens_gpu PRIVATE surf/descriptor_cpu.cpp surf/detector_cpu.cpp)
    set_source_files_properties(surf/descriptor_cpu.cpp surf/detector_cpu.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
  endif()
  if(BURSTLENS_WITH_CUDA)
    target_sources(burstlens_gpu PRIVATE surf/descriptor.cu surf/detector.cu)
    set_source_files_properties(surf/descriptor.cu surf/detector.cu PROPERTIES COMPILE_OPTIONS --fmad=false)
  endif()
endif()

add_library(burstlens_gpu_bench STATIC
  bench/benchmark.cpp bench/image_cases.cpp bench/ofdm_case.cpp bench/radar_cases.cpp
  bench/plain_formulas.cpp bench/plain_images.cpp bench/speckle.cpp)
target_link_libraries(burstlens_gpu_bench PUBLIC burstlens_gpu)
if(BURSTLENS_SURF)
  target_sources(burstlens_gpu_bench PRIVATE bench/plain_surf.cpp bench/surf_case.cpp)
endif()

include(cmake/Package.cmake)

if(BURSTLENS_TESTS)
  add_subdirectory("${source_root}/tests/gpu" tests)
endif()
