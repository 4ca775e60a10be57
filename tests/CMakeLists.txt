# The application's tests are one program, so that it is linked once. The operators' are in gpu/.
find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(GDAL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_search_module(HDF5 REQUIRED IMPORTED_TARGET hdf5-serial hdf5)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  cli/*_test.cpp io/*_test.cpp engine/*_test.cpp geometry/*_test.cpp window/*_test.cpp)
add_library(test_files STATIC support/files.cpp support/formats.cpp support/pictures.cpp support/processors.cpp
  support/specimens.cpp)
target_link_libraries(test_files PUBLIC burstlens_demos burstlens_qa burstlens_gpu_bench
  Qt6::Test GDAL::GDAL PkgConfig::HDF5 ZLIB::ZLIB)
target_compile_options(test_files PRIVATE $<$<CONFIG:Release>:-O1>)

# The suites that need no window, which the "threads" preset builds in half the time.
file(GLOB engine_suites CONFIGURE_DEPENDS io/*_test.cpp engine/*_test.cpp)
add_executable(engine_tests EXCLUDE_FROM_ALL support/main.cpp ${engine_suites})
target_link_libraries(engine_tests PRIVATE test_files Qt6::Widgets)
set_target_properties(engine_tests PROPERTIES AUTOMOC ON EXPORT_COMPILE_COMMANDS OFF)

# The "fuzz" preset builds it.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(fuzz_readers PRIVATE test_files -fsanitize=fuzzer)

add_executable(app_tests support/main.cpp support/command.cpp support/lte_transmitter.cpp support/tops_simulator.cpp
  support/photographs.cpp
  ${suites})
target_link_libraries(app_tests PRIVATE test_files burstlens_window burstlens_opencv)
target_compile_definitions(app_tests PRIVATE BURSTLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(app_tests burstlens)
set_target_properties(app_tests PROPERTIES AUTOMOC ON)
target_precompile_headers(app_tests PRIVATE <QTest> <QTemporaryDir> <QJsonArray> <QJsonObject>)
target_compile_options(app_tests PRIVATE $<$<CONFIG:Release>:-O1>)

# Suites that compute run once for each device. A suite that cannot run exits with 77, and ctest shows it as skipped.
foreach(file IN LISTS suites)
  cmake_path(GET file STEM stem)
  string(REGEX REPLACE "_test$" "" suite "${stem}")
  set(devices cpu)
  if(file MATCHES "^(cli|engine|window)/" AND NOT suite MATCHES "^(fetching|jobs|layout|manual|network|usage)$")
    list(APPEND devices cuda)
  endif()
  foreach(device IN LISTS devices)
    add_test(NAME app.${suite}.${device} COMMAND app_tests ${device} ${suite})
    set_tests_properties(app.${suite}.${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endforeach()
# It fills the card on purpose, which would starve any suite beside it.
set_tests_properties(app.trust.cuda PROPERTIES RUN_SERIAL ON)
foreach(script architectures slurm)
  add_test(NAME setup.${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/${script}.sh")
endforeach()
add_test(NAME app.install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/application.sh" "${CMAKE_BINARY_DIR}")
