add_library(pfqi_core STATIC)
target_include_directories(pfqi_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pfqi_core PUBLIC fmt::fmt PRIVATE hwy::hwy TBB::tbb nlohmann_json::nlohmann_json)

target_sources(pfqi_core PRIVATE
  base/parallel.cpp
  base/random.cpp
  batch/collect.cpp
  batch/diagnose.cpp
  forest/action_sweep.cpp
  forest/crown.cpp
  forest/extra_trees.cpp
  forest/feature_map.cpp
  forest/forest_codec.cpp
  forest/forest_q.cpp
  forest/grower.cpp
  forest/placed_tree.cpp
  forest/query_plan.cpp
  forest/spatial_order.cpp
  pfqi/learner.cpp
  pfqi/persistent_fqi.cpp
  pfqi/schedule.cpp
  run/evaluate.cpp
  run/load_policies.cpp
  run/recorder.cpp
  run/runner.cpp
  run/training.cpp
  task/action_set.cpp
  task/rollout.cpp
  task/task.cpp
)

target_sources(pfqi_core PRIVATE
  experiment/experiment.cpp
  experiment/experiment_toml.cpp
  experiment/partial_experiment.cpp
  experiment/setting_text.cpp
  experiment/settings.cpp
  results/results.cpp
  results/statistics.cpp
  results/summary.cpp
  results/summary_text.cpp
  store/result_reader.cpp
  store/result_writer.cpp
  store/snapshot.cpp
  store/staged_file.cpp
)
target_link_libraries(pfqi_core PRIVATE Boost::headers SQLiteCpp tomlplusplus::tomlplusplus)
