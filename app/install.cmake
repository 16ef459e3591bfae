# What `cmake --install` and the Debian package hold. The programs need none of the other files.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS pfqi)
install(DIRECTORY resources/studies DESTINATION ${share}/pfqi-workbench)
install(FILES resources/samples/historian.csv resources/samples/room.csv
  resources/samples/thermostat.csv resources/samples/tank.py DESTINATION ${share}/pfqi-workbench/samples)
install(FILES README.md CHANGELOG.md DESTINATION ${share}/doc/pfqi-workbench)
install(DIRECTORY docs DESTINATION ${share}/doc/pfqi-workbench)

# The time zones, and the plugins that Qt loads as it runs, are not among the linked libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
if(PFQI_WINDOW)
  install(TARGETS pfqi-workbench)
  install(FILES resources/desktop/pfqi-workbench.desktop DESTINATION ${share}/applications)
  install(FILES resources/desktop/pfqi-workbench.xml DESTINATION ${share}/mime/packages)
  install(FILES resources/desktop/pfqi-workbench.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-qpa-plugins, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hicolor-icon-theme, shared-mime-info")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME pfqi-workbench)
set(CPACK_PACKAGE_CONTACT "The PFQI Workbench authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds how often a controller should act")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Learns a policy for each action persistence from one batch of transitions,\n\
by Persistent Fitted Q-Iteration, and recommends a control frequency.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
