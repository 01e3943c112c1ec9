jtg_compiler_library(jtg_emit_ptx
  SOURCES
    AssemblerFaults.cpp
    Coefficients.cpp
    DeviceToNVVM.cpp
    EmitPtx.cpp
    Extrema.cpp
    HalfMma.cpp
    LineInfo.cpp
    Optimize.cpp
    PassBudget.cpp
    Toolkit.cpp
  LINKS jtg_emit_llvm
)
