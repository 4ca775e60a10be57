# Installs the operators as the CMake package BurstlensGpu, with the target Burstlens::gpu. A build of the whole
# application does so only when asked: cmake --install build --component gpu.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(component COMPONENT gpu)
if(NOT PROJECT_NAME STREQUAL "BurstlensGpu")
  list(APPEND component EXCLUDE_FROM_ALL)
endif()
set(includes "${CMAKE_INSTALL_INCLUDEDIR}/burstlens")
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/BurstlensGpu")

# Programs may rely on these. The twins' formulas and launchers stay inside.
set(headers
  blur/blur.h blur/planes.h coherence/coherence.h display/display.h display/histogram.h display/palettes.h
  display/quantity.h esd/criteria.h esd/esd.h esd/estimate.h fourier/fft.h fourier/fringes.h fourier/ofdm.h
  fourier/spectra.h fourier/spectrogram.h geocode/geocode.h image/image.h
  interferogram/goldstein.h interferogram/interferogram.h offsets/offsets.h
  matching/keypoint.h matching/matching.h tops/terrain.h tops/tops.h
  wavelet/cycle_spinning.h wavelet/gains.h wavelet/levels.h wavelet/wavelet.h
  runtime/buffer.h runtime/cancel.h runtime/device.h runtime/errors.h runtime/parallel.h runtime/portable.h
  runtime/region.h runtime/samples.h runtime/stream.h runtime/view.h)
if(BURSTLENS_SURF)
  list(APPEND headers surf/surf.h)
endif()
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES "${header}" DESTINATION "${includes}/gpu/${folder}" ${component})
endforeach()

if(BURSTLENS_WITH_CUDA)
  # A program that has no CUDA code of its own still needs the runtime.
  find_library(BURSTLENS_CUDART cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  target_link_libraries(burstlens_gpu INTERFACE "$<INSTALL_INTERFACE:${BURSTLENS_CUDART};rt>")
endif()
set_target_properties(burstlens_gpu PROPERTIES EXPORT_NAME gpu)
install(TARGETS burstlens_gpu EXPORT BurstlensGpu ARCHIVE ${component} INCLUDES DESTINATION "${includes}")
install(EXPORT BurstlensGpu NAMESPACE Burstlens:: FILE Targets.cmake DESTINATION "${package}" ${component})
configure_file(cmake/Config.cmake.in BurstlensGpuConfig.cmake @ONLY)
write_basic_package_version_file(BurstlensGpuConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/BurstlensGpuConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/BurstlensGpuConfigVersion.cmake" DESTINATION "${package}" ${component})
