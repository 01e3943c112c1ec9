find_package(CLI11 REQUIRED)

add_executable(jtg-bench Main.cpp Measure.cpp Peer.cpp Workloads.cpp)
target_link_libraries(jtg-bench PRIVATE jtg_runtime CLI11::CLI11)

if(NOT TARGET jtg-compile)
  return()
endif()

# Each kernel's bundle goes beside its peers' source, where jtg-bench looks.
set(folder ${PROJECT_BINARY_DIR}/share/jtg/bench)
file(GLOB peers CONFIGURE_DEPENDS kernels/*.cl kernels/*.cu)
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.java)
file(MAKE_DIRECTORY ${folder})
foreach(peer IN LISTS peers)
  configure_file(${peer} ${folder}/ COPYONLY)
endforeach()
foreach(kernel IN LISTS kernels)
  cmake_path(GET kernel STEM name)
  add_custom_command(OUTPUT ${folder}/${name}.jtgb
    COMMAND jtg-compile ${kernel} -o ${folder}/${name}.jtgb
    DEPENDS ${kernel} jtg-compile jtg_jar COMMENT "Compiling ${name}.jtgb" VERBATIM)
  target_sources(jtg-bench PRIVATE ${folder}/${name}.jtgb)
endforeach()

add_test(NAME bench-results COMMAND jtg-bench --small --backend opencl)
set_tests_properties(bench-results PROPERTIES
  ENVIRONMENT POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)
