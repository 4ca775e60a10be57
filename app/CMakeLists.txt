# Dependencies point one way: cli -> bench -> window -> qa -> workspace -> demos -> inspections -> data -> sar, radio -> engine -> gpu.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GDAL CONFIG QUIET)
if(NOT GDAL_FOUND)
  find_package(GDAL REQUIRED)
endif()
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(SOXR REQUIRED IMPORTED_TARGET soxr)
pkg_search_module(HDF5 REQUIRED IMPORTED_TARGET hdf5-serial hdf5)

# By name, because OpenCV's CMake package comes only with all of its modules.
find_path(OPENCV_HEADERS opencv2/features2d.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(burstlens_opencv INTERFACE)
target_include_directories(burstlens_opencv SYSTEM INTERFACE "${OPENCV_HEADERS}")
foreach(module calib3d features2d imgproc core)
  find_library(OPENCV_${module} opencv_${module} REQUIRED)
  target_link_libraries(burstlens_opencv INTERFACE "${OPENCV_${module}}")
endforeach()

# A library from the sources under one folder.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp" "${name}/*.h")
  add_library(burstlens_${name} STATIC ${sources})
  target_link_libraries(burstlens_${name} ${ARGN})
  target_compile_definitions(burstlens_${name} PRIVATE BURSTLENS_VERSION="${PROJECT_VERSION}")
endfunction()

add_layer(engine PUBLIC burstlens_gpu PRIVATE PkgConfig::MD)
add_layer(sar PUBLIC burstlens_engine PRIVATE Eigen3::Eigen)
add_layer(radio PUBLIC burstlens_engine PRIVATE Eigen3::Eigen PkgConfig::SOXR)
add_layer(data PUBLIC burstlens_sar burstlens_radio
  PRIVATE burstlens_opencv GDAL::GDAL nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::HDF5 PkgConfig::ISAL PkgConfig::MD
  PkgConfig::MINIZIP PkgConfig::ARCHIVE PkgConfig::SNDFILE TIFF::TIFF)
add_layer(inspections PUBLIC burstlens_data nlohmann_json::nlohmann_json PRIVATE burstlens_opencv)
add_layer(demos PUBLIC burstlens_inspections
  PRIVATE burstlens_gpu_bench GDAL::GDAL pugixml::pugixml PkgConfig::ISAL PkgConfig::MINIZIP ZLIB::ZLIB)
target_compile_options(burstlens_demos PRIVATE -O3 -fno-math-errno)
add_layer(workspace PUBLIC burstlens_demos)
add_layer(qa PUBLIC burstlens_workspace PRIVATE Eigen3::Eigen)
add_layer(window PUBLIC burstlens_qa burstlens_widgets)
file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*.lesson")
qt_add_resources(burstlens_window lessons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${lessons})
use_qt_headers(burstlens_window)
add_layer(bench PUBLIC burstlens_demos PRIVATE burstlens_window burstlens_gpu_bench burstlens_opencv GDAL::GDAL)
add_layer(cli PUBLIC burstlens_qa PRIVATE burstlens_bench CLI11::CLI11)

add_executable(burstlens main.cpp)
target_link_libraries(burstlens PRIVATE burstlens_cli burstlens_window)
