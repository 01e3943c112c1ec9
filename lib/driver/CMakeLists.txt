jtg_compiler_library(jtg_driver SOURCES
  Compiler.cpp
  Describe.cpp
  DescribeHidden.cpp
  Estimates.cpp
  Features.cpp
  Formats.cpp
  Inputs.cpp
  Messages.cpp
  Modules.cpp
  Plugins.cpp
  Reproducer.cpp
  LINKS jtg_bundle jtg_emit_c jtg_emit_cpu jtg_emit_ptx jtg_emit_spirv jtg_files jtg_import jtg_passes
)
