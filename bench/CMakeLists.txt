find_package(CLI11 REQUIRED)

add_executable(jtg-bench
  Cublas.cpp Functions.cpp Main.cpp Measure.cpp Nvcc.cpp Overheads.cpp Peer.cpp Table.cpp Workloads.cpp)
target_link_libraries(jtg-bench PRIVATE jtg_runtime CLI11::CLI11)

add_executable(jtg-bench-observers Observers.cpp)
target_link_libraries(jtg-bench-observers PRIVATE jtg_runtime)

if(NOT TARGET jtg-compile)
  return()
endif()
add_subdirectory(java)

# The bundles go beside the peers' source, where jtg-bench looks.
set(folder ${PROJECT_BINARY_DIR}/share/jtg/bench)
file(GLOB peers CONFIGURE_DEPENDS kernels/*.cl kernels/*.cu)
# A peer's Java twin is the conformance case of its name, which is checked against the JVM.
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
list(TRANSFORM kernels REPLACE "^.*/(.*)\\.cu$"
  "${PROJECT_SOURCE_DIR}/test/conformance/cases/workloads/\\1.java")
file(MAKE_DIRECTORY ${folder})
foreach(peer IN LISTS peers)
  configure_file(${peer} ${folder}/ COPYONLY)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels})

# One bundle of all the kernels, each with `annotation` in place of its test launches.
function(add_bench_bundle name annotation)
  set(sources)
  foreach(kernel IN LISTS kernels)
    cmake_path(GET kernel FILENAME file)
    file(READ ${kernel} text)
    string(REGEX REPLACE "import oracle.Launch;|@Launch[^@]*" "" text "${text}")
    string(REPLACE "@jtg.api.annotations.GPU\n" "@jtg.api.annotations.GPU ${annotation}\n"
      text "${text}")
    file(GENERATE OUTPUT ${name}/${file} CONTENT "${text}")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${name}/${file})
  endforeach()
  add_custom_command(OUTPUT ${folder}/${name}.jtgb
    COMMAND jtg-compile ${sources} --validation=off ${ARGN} -o ${folder}/${name}.jtgb
    DEPENDS ${sources} jtg-compile jtg_jar ${PROJECT_BINARY_DIR}/lib/jtg-softmath.mlirbc
    COMMENT "Compiling the benchmarks' ${name}.jtgb" VERBATIM)
  target_sources(jtg-bench PRIVATE ${folder}/${name}.jtgb)
endfunction()
add_bench_bundle(exact "")
add_bench_bundle(unchecked "@jtg.api.annotations.GPUUnchecked")
add_bench_bundle(fast-math "@jtg.api.annotations.GPUOptimize(fastMath = true)" --modules=ptx)

configure_file(math/Functions.cu ${folder}/ COPYONLY)
add_custom_command(OUTPUT ${folder}/functions.jtgb
  COMMAND jtg-compile ${CMAKE_CURRENT_SOURCE_DIR}/math/Functions.java -o ${folder}/functions.jtgb
  DEPENDS math/Functions.java jtg-compile jtg_jar ${PROJECT_BINARY_DIR}/lib/jtg-softmath.mlirbc
  COMMENT "Compiling the benchmarks' functions.jtgb" VERBATIM)
target_sources(jtg-bench PRIVATE ${folder}/functions.jtgb)

# The driver compiles each peer for each group shape, so the whole suite is slow.
add_test(NAME bench-results
  COMMAND jtg-bench --small --backend opencl Saxpy DotProductReduce)
add_test(NAME bench-all-results COMMAND jtg-bench --small --backend opencl)
set_tests_properties(bench-results bench-all-results PROPERTIES
  ENVIRONMENT POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)
set_tests_properties(bench-all-results PROPERTIES LABELS full)
