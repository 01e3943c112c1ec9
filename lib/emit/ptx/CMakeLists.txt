find_file(JTG_LIBCLC_NVPTX nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)

jtg_compiler_library(jtg_emit_ptx
  SOURCES
    AssemblerFaults.cpp
    DeviceToNVVM.cpp
    EmitPtx.cpp
    LineInfo.cpp
    PassBudget.cpp
    Registers.cpp
    Toolkit.cpp
  LINKS jtg_emit_llvm
)
set_source_files_properties(Toolkit.cpp PROPERTIES
  COMPILE_DEFINITIONS JTG_LIBCLC="${JTG_LIBCLC_NVPTX}")
