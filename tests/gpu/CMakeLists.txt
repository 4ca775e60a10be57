# These need no test library, because a GPU server often has none.
set(suites blur coherence display esd fourier image runtime tops wavelet)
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

add_executable(gpu_bench bench_main.cpp)
target_link_libraries(gpu_bench PRIVATE burstlens_gpu_bench)
