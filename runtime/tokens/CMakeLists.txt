target_sources(jtg_runtime_code PRIVATE
  Digest.cpp
  Tokens.cpp)
