cmake_minimum_required(VERSION 3.25)
project(count_loads LANGUAGES CXX)

find_package(jtg REQUIRED COMPONENTS dialect)

add_library(count_loads MODULE CountLoads.cpp)
target_link_libraries(count_loads PRIVATE jtg::dialect)
