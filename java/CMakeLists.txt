find_package(Java 17 REQUIRED COMPONENTS Development)
include(JtgJava)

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

set(javac ${Java_JAVAC_EXECUTABLE} --release 17 -g -parameters -encoding UTF-8 -proc:none
  -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
set(lib ${PROJECT_BINARY_DIR}/lib)

# The kernel API alone. What a kernel compiles to depends on nothing else in jtg.jar, so the build's
# bundles depend on this file, and outlast a change to the runtime.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS src/*.java)
add_custom_command(OUTPUT ${lib}/jtg-api.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf api
  COMMAND ${javac} -d api ${api_sources} @${generated_sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${lib}/jtg-api.jar -C api .
  DEPENDS ${api_sources} ${generated_sources} COMMENT "Building jtg-api.jar" VERBATIM)

# The host API and javac's processor. Linking a dynamic `+` of strings takes a cold JVM milliseconds.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.java)
add_custom_command(OUTPUT host/jtg/api/JavaToGpu.class
  COMMAND ${CMAKE_COMMAND} -E rm -rf host
  COMMAND ${javac} -XDstringConcat=inline -cp ${lib}/jtg-api.jar -d host ${host_sources}
  DEPENDS ${host_sources} ${lib}/jtg-api.jar COMMENT "Building the Java host API" VERBATIM)

add_subdirectory(native)

string(REPLACE x86_64 amd64 architecture ${CMAKE_SYSTEM_PROCESSOR})
set(natives packed/META-INF/jtg-native/linux-${architecture})
file(CONFIGURE OUTPUT manifest.txt CONTENT [[
Automatic-Module-Name: jtg
Implementation-Title: jtg
Implementation-Version: @PROJECT_VERSION@
]])
add_custom_command(OUTPUT ${lib}/jtg.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf packed
  COMMAND ${CMAKE_COMMAND} -E copy_directory api host ${CMAKE_CURRENT_SOURCE_DIR}/resources packed
  COMMAND ${CMAKE_COMMAND} -E make_directory ${natives}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE packed/META-INF
  COMMAND ${CMAKE_STRIP} $<TARGET_FILE:jtg_jni> -o ${natives}/libjtg_jni.so
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${lib}/jtg.jar --manifest manifest.txt -C packed .
  DEPENDS host/jtg/api/JavaToGpu.class jtg_jni jtg_runtime COMMENT "Building jtg.jar" VERBATIM)

add_custom_command(OUTPUT ${lib}/jtg-sources.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf sources
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src
          ${CMAKE_CURRENT_SOURCE_DIR}/host ${generated}/java sources
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${lib}/jtg-sources.jar -C sources jtg
  DEPENDS ${api_sources} ${host_sources} ${generated_sources}
  COMMENT "Building jtg-sources.jar" VERBATIM)
configure_file(pom.xml.in ${lib}/jtg.pom @ONLY)

add_custom_target(jtg_jar ALL DEPENDS ${lib}/jtg.jar ${lib}/jtg-sources.jar)
add_dependencies(jtg_jar jtg_builtins)
