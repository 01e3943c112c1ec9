# A project of its own, which uses an installed jtg:
#   cmake -S examples/cpp -B saxpy -DCMAKE_PREFIX_PATH=PREFIX && cmake --build saxpy
#   saxpy/saxpy saxpy/kernels.jtgb

cmake_minimum_required(VERSION 3.25)
project(saxpy LANGUAGES CXX)

find_package(jtg 0.1 REQUIRED COMPONENTS runtime OPTIONAL_COMPONENTS compiler)

add_executable(saxpy Saxpy.cpp)
target_link_libraries(saxpy PRIVATE jtg::runtime)

# With the runtime alone, the bundle comes from another machine.
if(jtg_compiler_FOUND)
  jtg_add_bundle(kernels SOURCES ../saxpy/Saxpy.java)
endif()
