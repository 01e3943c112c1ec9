cmake_minimum_required(VERSION 3.25)
project(plugins LANGUAGES CXX)

find_package(jtg REQUIRED COMPONENTS runtime dialect)
add_subdirectory(../../../examples/compiler-plugins examples)

add_library(Faulty MODULE Faulty.cpp)
target_link_libraries(Faulty PRIVATE jtg::runtime jtg::dialect)
