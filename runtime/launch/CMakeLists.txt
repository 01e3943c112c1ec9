target_sources(jtg_runtime_code PRIVATE
  Arguments.cpp
  Entries.cpp
  ImageArguments.cpp
  InPieces.cpp
  Measure.cpp
  PieceRun.cpp
  PreparedLaunch.cpp
  Segment.cpp
  SplitLaunch.cpp)
