add_executable(jtg-example-saxpy cpp/Saxpy.cpp)
target_link_libraries(jtg-example-saxpy PRIVATE jtg_runtime)
