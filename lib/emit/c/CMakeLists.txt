jtg_compiler_library(jtg_emit_c
  SOURCES
    CudaC.cpp
    EmitC.cpp
    Expr.cpp
    Expressions.cpp
    KernelPrinter.cpp
    Language.cpp
    Literals.cpp
    Names.cpp
    OpenClC.cpp
    Variables.cpp
  LINKS jtg_emit_math jtg_emit_workarounds
)
