# These need no test library, because a GPU server often has none.
add_executable(gpu_tests harness.cpp
  blur_test.cpp coherence_test.cpp display_test.cpp esd_test.cpp runtime_test.cpp tops_test.cpp wavelet_test.cpp)
target_link_libraries(gpu_tests PRIVATE burstlens_gpu_bench)

foreach(suite blur coherence display esd runtime tops wavelet)
  foreach(device cpu cuda)
    add_test(NAME gpu.${suite}.${device} COMMAND gpu_tests ${device} ${suite})
    set_tests_properties(gpu.${suite}.${device} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

add_executable(gpu_bench bench_main.cpp)
target_link_libraries(gpu_bench PRIVATE burstlens_gpu_bench)
