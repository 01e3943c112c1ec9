# Three plug-ins, as a project of its own that uses an installed jtg:
#   cmake -S examples/extensions -B plugins -DCMAKE_PREFIX_PATH=PREFIX && cmake --build plugins
#   JTG_PLUGIN_PATH=$PWD/plugins jtg extensions --exercise

cmake_minimum_required(VERSION 3.25)
project(extensions LANGUAGES CXX)

find_package(jtg 0.1 REQUIRED COMPONENTS runtime)

foreach(plugin BudgetBackend ExactPolicy ProblemLog)
  add_library(${plugin} MODULE ${plugin}.cpp)
  target_link_libraries(${plugin} PRIVATE jtg::runtime)
endforeach()
