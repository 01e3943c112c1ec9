add_executable(jtg-example-saxpy cpp/Saxpy.cpp)
target_link_libraries(jtg-example-saxpy PRIVATE jtg_runtime)

if(TARGET jtg-compile)
  file(GLOB terrain CONFIGURE_DEPENDS terrain/src/main/java/terrain/*.java)
  jtg_java_program(terrain SOURCES ${terrain})
endif()
