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
pfqi_embed(sampleLog samples/room.csv)
