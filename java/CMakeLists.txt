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

set(pack Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/pack.py)

# The kernel API alone, which the compiler holds. What a kernel compiles to depends on nothing else
# in jtg.jar, so the build's bundles outlast a change to the runtime.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS
  kernel-api/*.java jdk-model/*.java device-library/*.java)
add_custom_command(OUTPUT ${lib}/jtg-api.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf api
  COMMAND ${javac} -d api ${api_sources} @${generated_sources}
  COMMAND ${pack} ${lib}/jtg-api.jar --folders api
  DEPENDS ${api_sources} ${generated_sources} COMMENT "Building jtg-api.jar" VERBATIM)
add_custom_target(jtg_api_jar DEPENDS ${lib}/jtg-api.jar)
add_dependencies(jtg_api_jar jtg_builtins)

# ASM reads and writes class files. Its core and tree modules go into the jars, as jtg.internal.asm.
find_file(JTG_ASM_CORE asm.jar PATHS /usr/share/java REQUIRED)
find_file(JTG_ASM_TREE asm-tree.jar PATHS /usr/share/java REQUIRED)
find_file(JTG_ASM_COMMONS asm-commons.jar PATHS /usr/share/java REQUIRED)
set(relocated_asm asm/jtg/internal/asm/ClassReader.class)
add_custom_command(OUTPUT ${relocated_asm}
  COMMAND ${CMAKE_COMMAND} -E rm -rf asm
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${JTG_ASM_CORE}:${JTG_ASM_TREE}:${JTG_ASM_COMMONS}
          ${CMAKE_CURRENT_SOURCE_DIR}/shading/RelocateAsm.java asm ${JTG_ASM_CORE} ${JTG_ASM_TREE}
  DEPENDS shading/RelocateAsm.java ${JTG_ASM_CORE} ${JTG_ASM_TREE}
  COMMENT "Relocating ASM" VERBATIM)

# The host API and javac's processor. Linking a dynamic `+` of strings takes a cold JVM milliseconds.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS runtime/*.java processor/*.java)
configure_file(Version.java.in version/jtg/internal/Version.java @ONLY)
list(APPEND host_sources ${CMAKE_CURRENT_BINARY_DIR}/version/jtg/internal/Version.java)
add_custom_command(OUTPUT host/module-info.class
  COMMAND ${CMAKE_COMMAND} -E rm -rf host
  COMMAND ${javac} -XDstringConcat=inline -cp ${lib}/jtg-api.jar:asm -d host ${host_sources}
  COMMAND ${javac} -Xlint:all -Werror --module-version ${PROJECT_VERSION} --patch-module jtg=api:asm
          -d host ${CMAKE_CURRENT_SOURCE_DIR}/module/module-info.java
  DEPENDS ${host_sources} module/module-info.java ${lib}/jtg-api.jar ${relocated_asm}
  COMMENT "Building the Java host API" VERBATIM)

add_subdirectory(native)

file(CONFIGURE OUTPUT about/META-INF/MANIFEST.MF CONTENT [[
Manifest-Version: 1.0
Implementation-Title: jtg
Implementation-Version: @PROJECT_VERSION@
]])
configure_file(${PROJECT_SOURCE_DIR}/LICENSE about/META-INF/LICENSE COPYONLY)
jtg_copy_notices(${CMAKE_CURRENT_BINARY_DIR}/about/META-INF/jtg-native/licenses)

# add_jtg_jar(NAME PLATFORM/NAME=FILE...) packs the classes with these native files.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS resources/*)
function(add_jtg_jar name)
  list(TRANSFORM ARGN REPLACE "^[^=]*=" "" OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${lib}/${name}.jar
    COMMAND ${pack} ${lib}/${name}.jar
            --folders api asm host about ${CMAKE_CURRENT_SOURCE_DIR}/resources --natives ${ARGN}
    DEPENDS pack.py host/module-info.class ${resources} ${files}
    COMMENT "Building ${name}.jar" VERBATIM)
  configure_file(pom.xml.in ${lib}/${name}.pom @ONLY)
endfunction()

string(REPLACE x86_64 amd64 architecture ${CMAKE_SYSTEM_PROCESSOR})
set(runtimes linux-${architecture}/libjtg.so=$<TARGET_FILE:jtg_jni>)
if(JTG_BUILD_WINDOWS)
  include(JtgWindows)
  list(APPEND runtimes windows-amd64/jtg.dll=${JTG_WINDOWS_LIBRARY})
endif()
add_jtg_jar(jtg-runtime ${runtimes})
add_jtg_jar(jtg ${runtimes} linux-${architecture}/jtg-compile=$<TARGET_FILE:jtg-compile-static>)

set(source_roots kernel-api jdk-model device-library runtime processor)
list(TRANSFORM source_roots PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT ${lib}/jtg-sources.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf sources
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${source_roots} ${generated}/java version sources
  COMMAND ${CMAKE_COMMAND} -E rm sources/sources.txt
  COMMAND ${pack} ${lib}/jtg-sources.jar --folders sources
  DEPENDS pack.py ${api_sources} ${host_sources} ${generated_sources}
  COMMENT "Building jtg-sources.jar" VERBATIM)

add_custom_target(jtg_jar ALL DEPENDS ${lib}/jtg.jar ${lib}/jtg-runtime.jar ${lib}/jtg-sources.jar)
add_dependencies(jtg_jar jtg_api_jar)

# The reference of the public packages. It reads the folder of jtg-sources.jar.
add_custom_command(OUTPUT ${lib}/jtg-javadoc.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf javadoc
  COMMAND ${Java_JAVADOC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release 17
          -encoding UTF-8 -quiet -notimestamp -Xdoclint:all,-missing -Werror
          -windowtitle "jtg ${PROJECT_VERSION}"
          -overview ${CMAKE_CURRENT_SOURCE_DIR}/javadoc/overview.html
          -sourcepath sources -cp asm -subpackages jtg.api:jtg.runtime -d javadoc
  COMMAND ${pack} ${lib}/jtg-javadoc.jar --folders javadoc
  DEPENDS pack.py javadoc/overview.html ${lib}/jtg-sources.jar ${relocated_asm}
  COMMENT "Building jtg-javadoc.jar" VERBATIM)
add_custom_target(jtg_javadoc_jar ALL DEPENDS ${lib}/jtg-javadoc.jar)
add_dependencies(jtg_javadoc_jar jtg_jar)

add_subdirectory(spark)
