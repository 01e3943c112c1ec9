jtg_compiler_library(jtg_dialect_utils SOURCES
  Helpers.cpp
  ShareCalls.cpp
  Simplify.cpp
  Unroll.cpp
  ValueFlow.cpp
  LINKS jtg_dialect
)
