# Compiles for Windows on x86-64 with clang, against the headers and libraries of MinGW-w64.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triple x86_64-w64-mingw32)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_COMPILER_TARGET ${triple})
set(CMAKE_RC_COMPILER ${triple}-windres)

# Only the `posix` flavour has std::thread, and clang would take the other where both are installed.
find_program(JTG_MINGW ${triple}-g++-posix REQUIRED)
execute_process(COMMAND ${JTG_MINGW} -print-libgcc-file-name
  OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc)

# GCC built libstdc++, and emulates thread_local. That frees a variable's memory before its
# destructor runs, so no thread_local of the runtime may have one.
set(CMAKE_CXX_FLAGS_INIT
  "-nostdinc++ -isystem ${gcc}/include/c++ -isystem ${gcc}/include/c++/${triple} -femulated-tls")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -L${gcc} -static -pthread")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})

set(CMAKE_FIND_ROOT_PATH /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
