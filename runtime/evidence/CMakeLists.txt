# Static, so that the runtime needs no more of its host than before.
find_library(JTG_DIGEST_LIBRARY libmd.a REQUIRED)
target_link_libraries(jtg_runtime_code PRIVATE jtg_values ${JTG_DIGEST_LIBRARY})
target_link_options(jtg_runtime_code INTERFACE LINKER:--exclude-libs,libmd.a)
target_sources(jtg_runtime_code PRIVATE
  Compare.cpp
  Digest.cpp
  Fixture.cpp
  MethodTests.cpp
  Promotion.cpp
  Tokens.cpp)
