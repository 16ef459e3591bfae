add_library(pfqi_resources INTERFACE)
target_include_directories(pfqi_resources INTERFACE ${PROJECT_BINARY_DIR}/embedded)

# Makes a text file the constant pfqi::resources::<name> in "resources/<name>.hpp".
function(pfqi_embed name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  configure_file(embedded.hpp.in ${PROJECT_BINARY_DIR}/embedded/resources/${name}.hpp @ONLY)
endfunction()

pfqi_embed(hopper models/hopper.xml)
pfqi_embed(swimmer models/swimmer.xml)
pfqi_embed(walker2d models/walker2d.xml)
pfqi_embed(policyHeader policy.hpp.in)
pfqi_embed(policyForest policy_forest.hpp.in)
pfqi_embed(policyNetwork policy_network.hpp.in)
pfqi_embed(sampleHistorian samples/historian.csv)
pfqi_embed(roomLog samples/room.csv)
pfqi_embed(thermostatLog samples/thermostat.csv)
pfqi_embed(curvesHelp curves_help.md)
pfqi_embed(icon desktop/pfqi-workbench.svg)

# The gallery, in its order.
foreach(study table execution batch-size exploration network exact options twin)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS studies/${study}.toml)
  file(READ studies/${study}.toml text)
  string(APPEND texts "    std::string_view(R\"embedded(${text})embedded\"),\n")
endforeach()
configure_file(studies.hpp.in ${PROJECT_BINARY_DIR}/embedded/resources/studies.hpp @ONLY)
