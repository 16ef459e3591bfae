add_library(pfqi_ui STATIC)
set_target_properties(pfqi_ui PROPERTIES AUTOMOC ON)
target_link_libraries(pfqi_ui PUBLIC pfqi_envs Qt6::Widgets)

target_sources(pfqi_ui PRIVATE
  theme/colors.cpp
  viewer/action_strip.cpp
  viewer/playback.cpp
  viewer/player.cpp
  viewer/policy_pane.cpp
  viewer/q_bars.cpp
  viewer/scene_view.cpp
  viewer/score_line.cpp
  viewer/viewer.cpp
)

target_link_libraries(pfqi_ui PRIVATE Qt6::Charts)
target_sources(pfqi_ui PRIVATE
  charts/axis.cpp
  charts/chart_renderer.cpp
  charts/curve_chart.cpp
  charts/curves_view.cpp
  charts/legend.cpp
  charts/plot.cpp
  charts/readout.cpp
  document/background_jobs.cpp
  document/document.cpp
  document/recent_runs.cpp
  form/experiment_form.cpp
  form/persistence_field.cpp
  form/setting_field.cpp
  results/results_model.cpp
  results/results_view.cpp
  results/verdict.cpp
  widgets/chip.cpp
  widgets/flow_layout.cpp
  widgets/notice.cpp
  widgets/text.cpp
  window/dialogs.cpp
  window/file_menu.cpp
  window/main_window.cpp
  window/progress_view.cpp
  window/run_controls.cpp
)
