# These need no test library, because a GPU server often has none.
set(suites blur coherence display esd fourier geocode image interferogram offsets runtime spectrogram tops wavelet)
if(BURSTLENS_SURF)
  list(APPEND suites surf)
endif()
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
add_executable(gpu_tests harness.cpp ${sources})
target_link_libraries(gpu_tests PRIVATE burstlens_gpu_bench)

foreach(suite IN LISTS suites)
  foreach(device cpu cuda)
    add_test(NAME gpu.${suite}.${device} COMMAND gpu_tests ${device} ${suite})
    set_tests_properties(gpu.${suite}.${device} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

add_test(NAME gpu.install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../install/operators.sh" "${CMAKE_BINARY_DIR}" "${CMAKE_CXX_COMPILER}")
set_tests_properties(gpu.install PROPERTIES ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
# Only so that the example is checked with the project's flags.
add_library(example_object OBJECT EXCLUDE_FROM_ALL ../../gpu/example/main.cpp)
target_link_libraries(example_object PRIVATE burstlens_gpu)

add_executable(gpu_bench bench_main.cpp)
target_link_libraries(gpu_bench PRIVATE burstlens_gpu_bench)
