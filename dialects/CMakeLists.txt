add_subdirectory(jtg)
