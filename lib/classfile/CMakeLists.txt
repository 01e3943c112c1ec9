find_package(LibArchive REQUIRED)

add_library(jtg_classfile STATIC
  Bytecode.cpp
  ClassFile.cpp
  ClassPath.cpp
  Descriptor.cpp
  Flow.cpp
  Verify.cpp
)
target_include_directories(jtg_classfile SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(jtg_classfile PUBLIC LLVM PRIVATE LibArchive::LibArchive)
