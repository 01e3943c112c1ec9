add_executable(jtg-opt jtg-opt.cpp)
target_link_libraries(jtg-opt PRIVATE jtg_files jtg_passes)
