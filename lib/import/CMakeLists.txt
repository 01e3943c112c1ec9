jtg_compiler_library(jtg_import
  SOURCES
    Import.cpp
    graph/GraphParameters.cpp
    graph/LiveObjects.cpp
    graph/StoredValues.cpp
    memory/Arrays.cpp
    memory/Buffers.cpp
    memory/Images.cpp
    memory/Leaves.cpp
    memory/Memory.cpp
    memory/Objects.cpp
    memory/Tags.cpp
    program/Fold.cpp
    program/Program.cpp
    program/Remedies.cpp
    program/Shapes.cpp
    program/Synthesis.cpp
    state/Emitter.cpp
    state/Equalities.cpp
    state/HiddenParameters.cpp
    state/LiveStatics.cpp
    state/Merge.cpp
    state/Path.cpp
    state/Separate.cpp
    state/StaticParameters.cpp
    statics/Exposure.cpp
    statics/Interpreter.cpp
    statics/Statics.cpp
    translate/Blocks.cpp
    translate/Branches.cpp
    translate/Calls.cpp
    translate/Intrinsics.cpp
    translate/Kernels.cpp
    translate/RawCode.cpp
    translate/Recursion.cpp
    translate/Translator.cpp
  LINKS jtg_classfile jtg_dialect jtg_embedded_api)
add_dependencies(jtg_import jtg_builtins)

jtg_embed(jtg_embedded_api kernelApi ${PROJECT_BINARY_DIR}/lib/jtg-api.jar)
add_dependencies(jtg_embedded_api jtg_api_jar)
