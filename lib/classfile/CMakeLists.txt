find_package(ZLIB REQUIRED)

add_library(jtg_classfile STATIC
  Bytecode.cpp
  ClassFile.cpp
  ClassPath.cpp
  Coverage.cpp
  Descriptor.cpp
  Flow.cpp
  Verify.cpp
  Zip.cpp
)
target_include_directories(jtg_classfile SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(jtg_classfile PUBLIC LLVM PRIVATE ${JTG_ZIP_LIBRARY} ZLIB::ZLIB)
set_property(GLOBAL APPEND PROPERTY JTG_COMPILER_ARCHIVES jtg_classfile)
