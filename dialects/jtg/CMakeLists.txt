jtg_tablegen(Base.td Dialect.h.inc mlir-tblgen -gen-dialect-decls)
jtg_tablegen(Base.td Dialect.cpp.inc mlir-tblgen -gen-dialect-defs)
jtg_tablegen(Attributes.td Enums.h.inc mlir-tblgen -gen-enum-decls)
jtg_tablegen(Attributes.td Enums.cpp.inc mlir-tblgen -gen-enum-defs)
jtg_tablegen(Attributes.td Attributes.h.inc mlir-tblgen -gen-attrdef-decls)
jtg_tablegen(Attributes.td Attributes.cpp.inc mlir-tblgen -gen-attrdef-defs)
jtg_tablegen(Types.td Types.h.inc mlir-tblgen -gen-typedef-decls)
jtg_tablegen(Types.td Types.cpp.inc mlir-tblgen -gen-typedef-defs)
jtg_tablegen(Interfaces.td Interfaces.h.inc mlir-tblgen -gen-op-interface-decls)
jtg_tablegen(Interfaces.td Interfaces.cpp.inc mlir-tblgen -gen-op-interface-defs)
jtg_tablegen(Ops.td Ops.h.inc mlir-tblgen -gen-op-decls)
jtg_tablegen(Ops.td Ops.cpp.inc mlir-tblgen -gen-op-defs)
jtg_tablegen(Ops.td NativeOps.inc llvm-tblgen -gen-searchable-tables)
jtg_tablegen(Ops.td Dialect.md mlir-tblgen -gen-dialect-doc -dialect=jtg)

# Shared, so that a plug-in and the program that loads it have one copy of the dialect.
jtg_compiler_library(jtg_dialect SHARED SOURCES
  ArithmeticOps.cpp
  Attributes.cpp
  Dialect.cpp
  Halves.cpp
  ImageOps.cpp
  KernelOps.cpp
  Layout.cpp
  MemoryOps.cpp
  NativeOps.cpp
  Source.cpp
  TileOps.cpp
)
