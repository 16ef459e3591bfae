add_library(pfqi_core STATIC)
target_include_directories(pfqi_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pfqi_core PUBLIC fmt::fmt PRIVATE hwy::hwy TBB::tbb nlohmann_json::nlohmann_json)

target_sources(pfqi_core PRIVATE
  base/random.cpp
  task/action_set.cpp
  task/rollout.cpp
  task/task.cpp
)

target_sources(pfqi_core PRIVATE
  experiment/experiment.cpp
)
