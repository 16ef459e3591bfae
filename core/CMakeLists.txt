file(GLOB core_sources CONFIGURE_DEPENDS */*.cpp)
add_library(pfqi_core STATIC ${core_sources})
target_include_directories(pfqi_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pfqi_core
  PUBLIC fmt::fmt
  PRIVATE Boost::headers Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb
          tomlplusplus::tomlplusplus ${CCTZ_LIBRARY} ${CSV_LIBRARY} ${HDF5_CPP_LIBRARY}
          PkgConfig::HDF5 PkgConfig::LIBZIP PkgConfig::MUPARSER pugixml::pugixml ZLIB::ZLIB
          ${ONNX_PREFIX}onnx_proto pfqi_resources)

# With AVX-512, GCC's intrinsic adds up unsigned lanes as ints, which UBSan takes for an overflow.
set_source_files_properties(forest/grower.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=signed-integer-overflow)
