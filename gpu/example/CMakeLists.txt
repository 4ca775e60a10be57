cmake_minimum_required(VERSION 3.22)
project(CoherenceExample LANGUAGES CXX)

find_package(BurstlensGpu 0.1 REQUIRED)
add_executable(coherence_example main.cpp)
target_link_libraries(coherence_example PRIVATE Burstlens::gpu)
