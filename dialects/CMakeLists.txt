add_subdirectory(jtg)
add_subdirectory(utils)
