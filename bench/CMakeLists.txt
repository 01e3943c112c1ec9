find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_executable(jtg-bench
  Answer.cpp Cublas.cpp Data.cpp Functions.cpp Kernels.cpp Main.cpp Measure.cpp Nvcc.cpp
  Overheads.cpp Peer.cpp Precompile.cpp Streaming.cpp Suite.cpp Table.cpp Workloads.cpp)
target_link_libraries(jtg-bench PRIVATE jtg_platform jtg_runtime CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(jtg-bench-observers Observers.cpp)
target_link_libraries(jtg-bench-observers PRIVATE jtg_runtime)

if(NOT TARGET jtg-compile)
  return()
endif()
add_subdirectory(java)
add_subdirectory(llm)
add_subdirectory(spark)
add_subdirectory(streams)

# jtg-bench looks here for the bundles, the peers and the launches.
set(folder ${PROJECT_BINARY_DIR}/share/jtg/bench)
file(MAKE_DIRECTORY ${folder})

# These kernels are conformance cases too. generator/Workloads.java has their launches.
set(cases BlackScholes Brighten ByteHistogram ConvolveBytes CsrSpmv DotProductReduce HeatStencil
  MatMulNaive MatMulTiled NBodyStep PerlinOctaves Saxpy Sha256 Transform)
list(TRANSFORM cases REPLACE ".+" "${PROJECT_SOURCE_DIR}/test/conformance/cases/workloads/\\0.java")
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.java)
list(PREPEND kernels ${cases})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels})

find_package(Java 17 REQUIRED COMPONENTS Development)
set(quick_jvm -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
list(TRANSFORM quick_jvm PREPEND -J OUTPUT_VARIABLE javac)
list(PREPEND javac ${Java_JAVAC_EXECUTABLE} --release 17 -proc:none)
file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.java)
set(generator_classes ${CMAKE_CURRENT_BINARY_DIR}/generator-classes)
set(generator ${generator_classes}/generator/Generate.class)
add_custom_command(OUTPUT ${generator}
  COMMAND ${javac} -d ${generator_classes} ${generator_sources}
  DEPENDS ${generator_sources} COMMENT "Building the benchmarks' generator" VERBATIM)

# One bundle of all the kernels, each with `annotation` and without its test launches.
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
    COMMAND jtg-compile ${sources} --class-path=${generator_classes} --validation=off ${ARGN}
            -o ${folder}/${name}.jtgb
    DEPENDS ${sources} ${generator} jtg-compile jtg_jar
    COMMENT "Compiling the benchmarks' ${name}.jtgb" VERBATIM)
  target_sources(jtg-bench PRIVATE ${folder}/${name}.jtgb)
  set(${name}_sources ${sources} PARENT_SCOPE)
endfunction()
add_bench_bundle(exact "")
add_bench_bundle(unchecked "@jtg.api.annotations.GPUUnchecked" --modules=ptx)
add_bench_bundle(fast-math "@jtg.api.annotations.GPUOptimize(fastMath = true)" --modules=ptx)

add_subdirectory(cpu)

file(GLOB peers CONFIGURE_DEPENDS peers/*)
set(class_path ${generator_classes}:${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
add_custom_command(OUTPUT ${folder}/workloads.json
  COMMAND ${javac} -cp ${class_path} -d kernel-classes ${exact_sources}
  COMMAND ${Java_JAVA_EXECUTABLE} ${quick_jvm} -cp ${class_path}:kernel-classes generator.Generate
          ${CMAKE_CURRENT_SOURCE_DIR}/peers ${folder} ${exact_sources}
  DEPENDS ${exact_sources} ${generator} ${peers} jtg_jar ${PROJECT_BINARY_DIR}/lib/jtg-api.jar
  COMMENT "Writing the benchmarks' peers and launches" VERBATIM)
target_sources(jtg-bench PRIVATE ${folder}/workloads.json)

configure_file(math/Functions.cu ${folder}/ COPYONLY)
add_custom_command(OUTPUT ${folder}/functions.jtgb
  COMMAND jtg-compile ${CMAKE_CURRENT_SOURCE_DIR}/math/Functions.java -o ${folder}/functions.jtgb
  DEPENDS math/Functions.java jtg-compile jtg_jar
  COMMENT "Compiling the benchmarks' functions.jtgb" VERBATIM)
target_sources(jtg-bench PRIVATE ${folder}/functions.jtgb)

# The driver takes seconds to compile each kernel, so only the full tests try them all.
add_test(NAME bench-results
  COMMAND jtg-bench --small --backend opencl Saxpy DotProductReduce Transpose GroupTotals)
add_test(NAME bench-streaming-results COMMAND jtg-bench --small --streaming --backend vulkan)
add_test(NAME bench-all-results COMMAND jtg-bench --small)
add_test(NAME bench-wrong-result
  COMMAND jtg-bench --small --backend opencl Saxpy --compare ${CMAKE_CURRENT_BINARY_DIR}/wrong.jtgb)
add_test(NAME bench-sweep COMMAND jtg-bench --backend opencl --jobs 1 CountAbove)
set_tests_properties(bench-results bench-all-results bench-wrong-result bench-sweep PROPERTIES
  ENVIRONMENT POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)
set_tests_properties(bench-all-results bench-sweep PROPERTIES LABELS full)

add_custom_command(OUTPUT wrong.jtgb
  COMMAND jtg-compile ${CMAKE_CURRENT_SOURCE_DIR}/wrong/Saxpy.java -O0 --modules=opencl-c
          -o wrong.jtgb
  DEPENDS wrong/Saxpy.java jtg-compile jtg_jar VERBATIM)
add_custom_target(jtg_bench_wrong_bundle ALL DEPENDS wrong.jtgb)
set_tests_properties(bench-wrong-result PROPERTIES PASS_REGULAR_EXPRESSION
  "jtg differs from the first peer at y.16382.\n.*error: 2 of the measurements failed")
