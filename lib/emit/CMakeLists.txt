jtg_compiler_library(jtg_emit_math SOURCES math/MathLibrary.cpp
  LINKS jtg_dialect_utils jtg_embedded_math)
jtg_compiler_library(jtg_emit_workarounds SOURCES
  workarounds/MesaLoops.cpp
  workarounds/MesaNesting.cpp
  workarounds/Shields.cpp
  LINKS jtg_dialect_utils)

add_subdirectory(c)
add_subdirectory(cpu)
add_subdirectory(llvm)
add_subdirectory(ptx)
add_subdirectory(spirv)

set(soft_math ${CMAKE_CURRENT_BINARY_DIR}/SoftMath.mlirbc)
add_custom_command(OUTPUT ${soft_math}
  COMMAND jtg-translate --import-library=jtg.lib.SoftMath -o SoftMath.mlir
  COMMAND jtg-opt --jtg-library --strip-debuginfo SoftMath.mlir --emit-bytecode -o ${soft_math}
  DEPENDS jtg-translate jtg-opt VERBATIM)
jtg_embed(jtg_embedded_math mathLibrary ${soft_math})
