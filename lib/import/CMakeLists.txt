jtg_compiler_library(jtg_import
  SOURCES
    Arrays.cpp
    Calls.cpp
    Control.cpp
    Emitter.cpp
    Fold.cpp
    Import.cpp
    Interpreter.cpp
    Merge.cpp
    Objects.cpp
    Program.cpp
    Statics.cpp
    Synthesis.cpp
    Translator.cpp
  LINKS jtg_classfile jtg_dialect)
add_dependencies(jtg_import jtg_builtins)
