add_subdirectory(classfile)
add_subdirectory(import)
add_subdirectory(emit)
add_subdirectory(driver)
