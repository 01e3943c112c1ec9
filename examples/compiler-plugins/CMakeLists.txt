# Plug-ins for the compiler, as a project of its own that uses an installed jtg:
#   cmake -S examples/compiler-plugins -B plugins -DCMAKE_PREFIX_PATH=PREFIX && cmake --build plugins

cmake_minimum_required(VERSION 3.25)
project(compiler_plugins LANGUAGES CXX)

find_package(jtg 0.1 REQUIRED COMPONENTS runtime dialect)

foreach(plugin HouseRules Probes)
  add_library(${plugin} MODULE ${plugin}.cpp)
  target_link_libraries(${plugin} PRIVATE jtg::runtime jtg::dialect)
endforeach()
