jtg_compiler_library(jtg_import
  SOURCES
    Arrays.cpp
    Buffers.cpp
    Calls.cpp
    Control.cpp
    Emitter.cpp
    Exposure.cpp
    Fold.cpp
    Foreign.cpp
    HiddenParameters.cpp
    Identities.cpp
    Images.cpp
    Import.cpp
    Interpreter.cpp
    Kernels.cpp
    Leaves.cpp
    LiveStatics.cpp
    Merge.cpp
    Objects.cpp
    Program.cpp
    Separate.cpp
    Shapes.cpp
    StaticParameters.cpp
    Statics.cpp
    Synthesis.cpp
    Translator.cpp
  LINKS jtg_classfile jtg_dialect jtg_embedded_api)
add_dependencies(jtg_import jtg_builtins)

jtg_embed(jtg_embedded_api kernelApi ${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
add_dependencies(jtg_embedded_api jtg_api_jar)
