add_executable(jtg-compile jtg-compile.cpp)
target_link_libraries(jtg-compile PRIVATE jtg_driver)
add_dependencies(jtg-compile jtg_jar jtg_softmath)
