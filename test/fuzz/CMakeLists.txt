# libFuzzer targets. Only their tests build them, through `run`.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)

set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -UNDEBUG ${sanitize})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitize})

# The product's sources, built again with those flags. clang-tidy has seen them already.
function(jtg_instrument name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  add_library(jtg_fuzzed_${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(jtg_fuzzed_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

jtg_instrument(classfile
  lib/classfile/Bytecode.cpp
  lib/classfile/ClassFile.cpp
  lib/classfile/Coverage.cpp
  lib/classfile/Descriptor.cpp
  lib/classfile/Flow.cpp
  lib/classfile/Verify.cpp)
target_include_directories(jtg_fuzzed_classfile SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(jtg_fuzzed_classfile PUBLIC LLVM)

jtg_instrument(runtime
  runtime/support/Files.cpp
  runtime/bundle/Bundle.cpp
  runtime/bundle/Encoding.cpp
  runtime/support/Error.cpp
  runtime/bundle/Tolerance.cpp
  runtime/bundle/Validate.cpp
  runtime/values/Values.cpp
  tools/jtg/files/Dtype.cpp
  tools/jtg/files/Npy.cpp
  tools/jtg/files/StoredNumber.cpp
  tools/jtg/files/Values.cpp)
target_link_libraries(jtg_fuzzed_runtime PUBLIC nlohmann_json::nlohmann_json ZLIB::ZLIB)

function(jtg_fuzzer name source library)
  add_executable(jtg-fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(jtg-fuzz-${name} PRIVATE jtg_fuzzed_${library})
  add_test(NAME fuzz-${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${name} 60)
  set_tests_properties(fuzz-${name} PROPERTIES LABELS full RUN_SERIAL ON)
endfunction()

jtg_fuzzer(class FuzzClass.cpp classfile)
jtg_fuzzer(bundle FuzzBundle.cpp runtime)
jtg_fuzzer(npy FuzzNpy.cpp runtime)
jtg_fuzzer(values FuzzValues.cpp runtime)
