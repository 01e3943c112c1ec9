find_package(CLI11 REQUIRED)

add_library(jtg_flags STATIC CompilerFlags.cpp)
target_link_libraries(jtg_flags PRIVATE CLI11::CLI11)
