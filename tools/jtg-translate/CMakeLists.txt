add_executable(jtg-translate Main.cpp)
target_link_libraries(jtg-translate PRIVATE jtg_files jtg_import)
