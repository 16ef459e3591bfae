add_executable(pfqi
  command_line.cpp
  envs_command.cpp
  export_command.cpp
  follow_job.cpp
  inspect_command.cpp
  main.cpp
  own_simulator.cpp
  predict_command.cpp
  progress_bar.cpp
  reading.cpp
  report_command.cpp
  report_json.cpp
  requests.cpp
  run_command.cpp
  text_layout.cpp
)
target_link_libraries(pfqi PRIVATE pfqi_envs CLI11::CLI11 nlohmann_json::nlohmann_json)
