find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)

# Only what include/jtg marks JTG_API leaves the shared library.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(platform)

# The bundle format and the registry of extensions, which the compiler shares.
add_library(jtg_bundle STATIC
  bundle/Bundle.cpp
  bundle/Encoding.cpp
  bundle/Error.cpp
  bundle/SpellSteps.cpp
  bundle/Tolerance.cpp
  bundle/Validate.cpp
  extensions/Registry.cpp)
target_link_libraries(jtg_bundle PRIVATE jtg_platform nlohmann_json::nlohmann_json ZLIB::ZLIB)

# Whole files, which every program writes through.
add_library(jtg_files STATIC Files.cpp)

# Values as text, which the command line shares.
add_library(jtg_values STATIC values/Values.cpp)
target_link_libraries(jtg_values PRIVATE nlohmann_json::nlohmann_json)

# Drivers are opened at run time, so it links none. The jar and the wheel link these objects again.
add_library(jtg_runtime_code OBJECT
  Backend.cpp
  CpuDrivers.cpp
  HostRoom.cpp
  Providers.cpp
  Supervision.cpp
  core/Arguments.cpp
  core/Buffer.cpp
  core/Context.cpp
  core/Diagnose.cpp
  core/Entries.cpp
  core/Event.cpp
  core/Faults.cpp
  core/Fuser.cpp
  core/Guard.cpp
  core/Image.cpp
  core/ImageArguments.cpp
  core/ImageShape.cpp
  core/InPieces.cpp
  core/InPlace.cpp
  core/Journal.cpp
  core/Lifetimes.cpp
  core/LoadedKernel.cpp
  core/Mapping.cpp
  core/Measure.cpp
  core/PiecePlan.cpp
  core/PieceRun.cpp
  core/Pool.cpp
  core/PreparedLaunch.cpp
  core/Printf.cpp
  core/Script.cpp
  core/Segment.cpp
  core/Selection.cpp
  core/Session.cpp
  core/SplitLaunch.cpp
  core/Staging.cpp
  core/Store.cpp
  core/Transfers.cpp
  core/Tuning.cpp
  cuda/Device.cpp
  cuda/Driver.cpp
  cuda/Modules.cpp
  cuda/Program.cpp
  cuda/Texture.cpp
  opencl/Device.cpp
  opencl/Driver.cpp
  opencl/Memory.cpp
  opencl/Modules.cpp
  opencl/Program.cpp
  opencl/Queue.cpp
  opencl/Texture.cpp)
target_link_libraries(jtg_runtime_code PRIVATE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,jtg_bundle>" jtg_files jtg_platform
  nlohmann_json::nlohmann_json ZLIB::ZLIB)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_subdirectory(cpu)
endif()
add_subdirectory(evidence)
add_subdirectory(extensions)
add_subdirectory(observe)
add_subdirectory(selection)
add_subdirectory(vulkan)

jtg_compile_by_folder(jtg_bundle)
jtg_compile_by_folder(jtg_runtime_code)

add_library(jtg_runtime SHARED)
target_link_libraries(jtg_runtime PRIVATE jtg_runtime_code)
target_link_options(jtg_runtime PRIVATE LINKER:--exclude-libs,libmd.a:libz.a)
