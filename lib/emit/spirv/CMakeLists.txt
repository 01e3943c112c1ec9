find_package(SPIRV-Tools REQUIRED CONFIG)
foreach(part core glsl msl)
  find_package(spirv_cross_${part} REQUIRED CONFIG)
endforeach()

file(READ ExactFloat.mlir.in exact_float)
file(READ LoopWatch.mlir loop_watch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ExactFloat.mlir.in LoopWatch.mlir)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/lib/emit/spirv/SupportText.inc CONTENT [[
constexpr const char *exactFloatText = R"mlir(@exact_float@)mlir";
constexpr const char *loopWatchText = R"mlir(@loop_watch@)mlir";
]] @ONLY)

jtg_compiler_library(jtg_emit_spirv
  SOURCES Arithmetic.cpp Binary.cpp Expand.cpp Function.cpp Link.cpp LlvmTarget.cpp
          Metal.cpp Module.cpp OpenCl.cpp
  LINKS jtg_emit_llvm jtg_emit_workarounds SPIRV-Tools-static spirv-cross-msl)
