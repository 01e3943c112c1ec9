jtg_compiler_library(jtg_import
  SOURCES
    Arrays.cpp
    Buffers.cpp
    Calls.cpp
    Control.cpp
    Emitter.cpp
    Fold.cpp
    Foreign.cpp
    Images.cpp
    Import.cpp
    Interpreter.cpp
    Kernels.cpp
    Leaves.cpp
    Merge.cpp
    Objects.cpp
    Program.cpp
    Separate.cpp
    Shapes.cpp
    Statics.cpp
    Synthesis.cpp
    Translator.cpp
  LINKS jtg_classfile jtg_dialect)
add_dependencies(jtg_import jtg_builtins)
