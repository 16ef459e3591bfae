add_library(pfqi_ui STATIC)
set_target_properties(pfqi_ui PROPERTIES AUTOMOC ON)
target_link_libraries(pfqi_ui PUBLIC pfqi_envs Qt6::Widgets)

target_sources(pfqi_ui PRIVATE
  theme/colors.cpp
  viewer/scene_view.cpp
)
