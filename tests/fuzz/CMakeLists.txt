# Every build compiles this, so that it keeps up with the readers. Only Clang can link it.
add_library(fuzz_targets OBJECT fuzz_readers.cpp)
target_link_libraries(fuzz_targets PUBLIC pfqi_envs PkgConfig::LIBZIP)

if(PFQI_FUZZ)
  add_executable(fuzz_readers)
  target_link_libraries(fuzz_readers PRIVATE fuzz_targets)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
