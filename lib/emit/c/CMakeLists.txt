jtg_compiler_library(jtg_emit_c
  SOURCES
    EmitC.cpp
    Expr.cpp
    Expressions.cpp
    KernelPrinter.cpp
    Language.cpp
    Literals.cpp
    Names.cpp
    Variables.cpp
  LINKS jtg_dialect
)
