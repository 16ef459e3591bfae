pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET cgif)

file(GLOB ui_sources CONFIGURE_DEPENDS */*.cpp)
add_library(pfqi_ui STATIC ${ui_sources})
set_target_properties(pfqi_ui PROPERTIES AUTOMOC ON)
target_link_libraries(pfqi_ui
  PUBLIC pfqi_envs Qt6::Widgets
  PRIVATE Qt6::Charts Qt6::Svg PkgConfig::CGIF pfqi_resources)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(pfqi_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
  FILES ${PROJECT_SOURCE_DIR}/README.md ${pages})
