add_executable(pfqi
  command_line.cpp
  envs_command.cpp
  inspect_command.cpp
  main.cpp
  policy_commands.cpp
  progress_bar.cpp
  reading.cpp
  report_command.cpp
  report_json.cpp
  requests.cpp
  run_command.cpp
  text_layout.cpp
)
target_link_libraries(pfqi PRIVATE pfqi_envs CLI11::CLI11 nlohmann_json::nlohmann_json)
