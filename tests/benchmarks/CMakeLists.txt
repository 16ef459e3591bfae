add_executable(window_benchmark window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE pfqi_ui nlohmann_json::nlohmann_json)

add_executable(iteration_benchmark iteration_benchmark.cpp generated_task.cpp)
target_link_libraries(iteration_benchmark PRIVATE
  pfqi_envs CLI11::CLI11 hwy::hwy nlohmann_json::nlohmann_json TBB::tbb)

add_executable(regression_benchmark regression_benchmark.cpp)
target_link_libraries(regression_benchmark PRIVATE pfqi_core nlohmann_json::nlohmann_json)

add_executable(run_benchmark run_benchmark.cpp)
target_link_libraries(run_benchmark PRIVATE pfqi_envs nlohmann_json::nlohmann_json)

add_executable(network_benchmark network_benchmark.cpp)
target_link_libraries(network_benchmark PRIVATE pfqi_core nlohmann_json::nlohmann_json)

add_executable(options_benchmark options_benchmark.cpp)
target_link_libraries(options_benchmark PRIVATE pfqi_envs nlohmann_json::nlohmann_json)

add_executable(shrink_benchmark shrink_benchmark.cpp)
target_link_libraries(shrink_benchmark PRIVATE pfqi_envs nlohmann_json::nlohmann_json)

add_executable(outside_benchmark outside_benchmark.cpp)
target_link_libraries(outside_benchmark PRIVATE pfqi_core nlohmann_json::nlohmann_json)
