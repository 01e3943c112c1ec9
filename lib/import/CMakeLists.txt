jtg_compiler_library(jtg_import
  SOURCES
    Arrays.cpp
    Blocks.cpp
    Branches.cpp
    Buffers.cpp
    Calls.cpp
    Emitter.cpp
    Equalities.cpp
    Exposure.cpp
    Fold.cpp
    GraphParameters.cpp
    HiddenParameters.cpp
    Images.cpp
    Import.cpp
    Interpreter.cpp
    Intrinsics.cpp
    Kernels.cpp
    Leaves.cpp
    LiveObjects.cpp
    LiveStatics.cpp
    Memory.cpp
    Merge.cpp
    Objects.cpp
    Path.cpp
    Program.cpp
    RawCode.cpp
    Recursion.cpp
    Separate.cpp
    Shapes.cpp
    StaticParameters.cpp
    Statics.cpp
    StoredValues.cpp
    Synthesis.cpp
    Tags.cpp
    Translator.cpp
  LINKS jtg_classfile jtg_dialect jtg_embedded_api)
add_dependencies(jtg_import jtg_builtins)

jtg_embed(jtg_embedded_api kernelApi ${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
add_dependencies(jtg_embedded_api jtg_api_jar)
