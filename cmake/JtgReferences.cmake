# The manual's generated pages. They are built into docs/ of the build folder, `make docs` copies them
# into the source tree, and a test sees to it that those copies are current.

set(JTG_GENERATED_PAGES builtins.md ops.md passes.md)

function(jtg_reference page source)
  set(script ${PROJECT_SOURCE_DIR}/utils/reference.py)
  set(source ${PROJECT_BINARY_DIR}/generated/${source})
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/docs/${page}
    COMMAND Python3::Interpreter -B ${script} ${source} ${PROJECT_BINARY_DIR}/docs/${page}
    DEPENDS ${script} ${source} VERBATIM)
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/docs)
jtg_reference(ops.md dialects/jtg/Dialect.md)
jtg_reference(passes.md passes/Passes.md)
add_custom_target(jtg_references ALL
  DEPENDS ${PROJECT_BINARY_DIR}/docs/ops.md ${PROJECT_BINARY_DIR}/docs/passes.md)
add_dependencies(jtg_references jtg_builtins jtg_generated)
