add_subdirectory(c)
add_subdirectory(llvm)
add_subdirectory(ptx)
add_subdirectory(spirv)
