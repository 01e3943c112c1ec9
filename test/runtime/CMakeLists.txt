find_package(nlohmann_json 3.11 REQUIRED)
# Optimizing matchers takes longer than running them.
add_compile_options(-O0)
set(libraries jtg_runtime GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
set(environment
  POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache
  LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver-leaks.txt)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
  set(sanitized TRUE)
  # Mesa's OpenCL leaks from a library that it unloads, which no suppression can name.
  list(APPEND environment OCL_ICD_VENDORS=pocl.icd)
  add_compile_definitions(JTG_SANITIZED)
endif()

# Hand-made bundles, on the best OpenCL device.
add_executable(jtg-runtime-test BundleTest.cpp HalfTest.cpp OpenClTest.cpp QuotaTest.cpp)
target_link_libraries(jtg-runtime-test PRIVATE jtg_platform ${libraries})
add_test(NAME runtime COMMAND jtg-runtime-test)
set_tests_properties(runtime PROPERTIES ENVIRONMENT "${environment}")

add_executable(jtg-signals-test SignalsTest.cpp)
target_link_libraries(jtg-signals-test PRIVATE ${libraries})
add_test(NAME runtime-signals COMMAND jtg-signals-test)
set_tests_properties(runtime-signals PROPERTIES ENVIRONMENT "${environment}")

# A program that links the mock finds it again when it opens libcuda.so.1.
add_library(jtg_mock_cuda SHARED MockCuda.cpp)
set_target_properties(jtg_mock_cuda PROPERTIES
  OUTPUT_NAME cuda
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mock)
add_executable(jtg-mock-cuda-test
  CacheTest.cpp CountAllocations.cpp CudaTest.cpp FailureTest.cpp JournalTest.cpp MemoryTest.cpp
  PlanningTest.cpp PrintTest.cpp QueueTest.cpp ScheduleTest.cpp)
target_link_libraries(jtg-mock-cuda-test PRIVATE jtg_mock_cuda ${libraries})
add_test(NAME runtime-mock-cuda COMMAND jtg-mock-cuda-test)

# Compiled kernels, on each back end. The program finds its bundle beside itself.
set(JTG_TEST_COMPILER "" CACHE FILEPATH "Another build's jtg-compile, for the runtime's device tests")
set(compiler ${JTG_TEST_COMPILER})
set(compiler_file ${JTG_TEST_COMPILER})
if(TARGET jtg-compile)
  set(compiler jtg-compile)
  set(compiler_parts jtg_jar)
  set(compiler_file $<TARGET_FILE:jtg-compile>)
endif()
if(compiler)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/DeviceKernels.java
    ${CMAKE_CURRENT_SOURCE_DIR}/kernels/CpuKernels.java
    ${CMAKE_CURRENT_SOURCE_DIR}/kernels/ImageKernels.java
    ${CMAKE_CURRENT_SOURCE_DIR}/kernels/SplitKernels.java)
  set(bundle ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jtg-device-test.jtgb)
  add_custom_command(OUTPUT ${bundle}
    COMMAND ${compiler} ${source} -o ${bundle}
    DEPENDS ${source} ${compiler} ${compiler_parts} VERBATIM)
  add_executable(jtg-device-test
    CpuTest.cpp DeviceImageTest.cpp DeviceLargeTest.cpp DeviceProcessTest.cpp DeviceQueueTest.cpp
    DeviceReceiptTest.cpp DeviceRecordingTest.cpp DeviceSplitTest.cpp DeviceTest.cpp ${bundle})
  set_source_files_properties(DeviceRecordingTest.cpp PROPERTIES
    COMPILE_DEFINITIONS JTG_COMPILER="${compiler_file}")
  target_link_libraries(jtg-device-test PRIVATE ${libraries})
  add_test(NAME runtime-devices COMMAND jtg-device-test)
  set_tests_properties(runtime-devices PROPERTIES ENVIRONMENT "${environment}")
  if(NOT sanitized)
    add_test(NAME runtime-rusticl COMMAND jtg-device-test --gtest_filter=*/opencl)
    set_tests_properties(runtime-rusticl PROPERTIES
      ENVIRONMENT "${environment};OCL_ICD_VENDORS=rusticl.icd;RUSTICL_ENABLE=llvmpipe")
  endif()

  # The library hides its checks of a device, so this builds them again to try made-up ones.
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/VulkanKernels.java)
  set(bundle ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jtg-vulkan-test.jtgb)
  add_custom_command(OUTPUT ${bundle}
    COMMAND ${compiler} ${source} --modules=spir-v -o ${bundle}
    DEPENDS ${source} ${compiler} ${compiler_parts} VERBATIM)
  add_executable(jtg-vulkan-test VulkanTest.cpp ${bundle}
    ../../runtime/backends/vulkan/Hardware.cpp ../../runtime/backends/vulkan/Shader.cpp)
  target_link_libraries(jtg-vulkan-test PRIVATE ${libraries})
  add_test(NAME runtime-vulkan COMMAND jtg-vulkan-test)
  set_tests_properties(runtime-vulkan PROPERTIES ENVIRONMENT "${environment}")
endif()
