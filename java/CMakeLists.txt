find_package(Java 17 REQUIRED COMPONENTS Development)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(table ${CMAKE_CURRENT_BINARY_DIR}/Builtins.json)
file(GLOB generator CONFIGURE_DEPENDS generator/*.py)
set(generated_sources ${generated}/java/sources.txt)
set(derived ${generated_sources} ${generated}/lib/import/Builtins.inc
  ${PROJECT_BINARY_DIR}/docs/builtins.md)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)

add_custom_command(OUTPUT ${table}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen --dump-json ${includes} -I${PROJECT_SOURCE_DIR}
          ${PROJECT_SOURCE_DIR}/dialects/jtg/Builtins.td -o ${table} -d ${table}.d
  DEPENDS ${PROJECT_SOURCE_DIR}/dialects/jtg/Builtins.td DEPFILE ${table}.d VERBATIM)
add_custom_command(OUTPUT ${derived}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py ${table} ${derived}
  DEPENDS ${generator} ${table} VERBATIM)
add_custom_target(jtg_builtins DEPENDS ${derived})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(jar ${PROJECT_BINARY_DIR}/lib/jtg.jar)
add_custom_command(OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -g -parameters -encoding UTF-8 -d ${classes}
          -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC
          ${sources} @${generated_sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} -C ${classes} .
  DEPENDS ${sources} ${generated_sources} COMMENT "Building jtg.jar" VERBATIM)
add_custom_target(jtg_jar ALL DEPENDS ${jar})
add_dependencies(jtg_jar jtg_builtins)
