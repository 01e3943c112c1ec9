jtg_compiler_library(jtg_emit_math SOURCES MathLibrary.cpp LINKS jtg_dialect)

add_subdirectory(c)
add_subdirectory(cpu)
add_subdirectory(llvm)
add_subdirectory(ptx)
add_subdirectory(spirv)

# The math library.
set(soft_math ${PROJECT_BINARY_DIR}/lib/jtg-softmath.mlirbc)
add_custom_command(OUTPUT ${soft_math}
  COMMAND jtg-translate --import-library=jtg.lib.SoftMath -o SoftMath.mlir
  COMMAND jtg-opt --jtg-library --strip-debuginfo SoftMath.mlir --emit-bytecode -o ${soft_math}
  DEPENDS jtg-translate jtg-opt jtg_jar ${PROJECT_BINARY_DIR}/lib/jtg-api.jar VERBATIM)
add_custom_target(jtg_softmath ALL DEPENDS ${soft_math})
