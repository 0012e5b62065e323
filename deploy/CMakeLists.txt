# What `cmake --install` and CPack make. The components are `library`, `programs` and, for the .deb alone, `unit`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pairlane)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

# pairlane_export(FILE TARGET...)
function(pairlane_export file)
  install(TARGETS ${ARGN} EXPORT ${file} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${file} NAMESPACE pairlane:: DESTINATION ${cmake_folder})
endfunction()

function(pairlane_pkg_config pc_name pc_language pc_requires pc_libs)
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(packaging/library.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

pairlane_export(pairlaneLibrary pairlane pairlane_core pairlane_c_static)
pairlane_export(pairlaneC pairlane_c)
install(DIRECTORY ../batch/include/ ../core/include/ TYPE INCLUDE)
pairlane_pkg_config(pairlane "for C++20" libcrypto "-lpairlane -lpairlane_core -fopenmp -pthread")
pairlane_pkg_config(pairlane-c "for C" "" -lpairlane_c)
pairlane_pkg_config(pairlane-c-static "for C, as static libraries" libcrypto
                    "-lpairlane_c_static -lpairlane -lpairlane_core -lstdc++ -lm -fopenmp -pthread")

configure_package_config_file(packaging/pairlaneConfig.cmake.in pairlaneConfig.cmake
                              INSTALL_DESTINATION ${cmake_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(pairlaneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pairlaneConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/pairlaneConfigVersion.cmake
        DESTINATION ${cmake_folder})

if(NOT PAIRLANE_BUILD_SERVICE)
  return()
endif()

pairlane_export(pairlaneClient pairlane_client pairlane_address pairlane_proto pairlane_wire)
install(DIRECTORY ../service/client/include/ TYPE INCLUDE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS pairlane_command pairlaned)
install(TARGETS pairlane_remote DESTINATION ${CMAKE_INSTALL_BINDIR}/${PAIRLANE_REMOTE_FOLDER})
install(DIRECTORY ../proto/pairlane DESTINATION ${CMAKE_INSTALL_DATADIR}/pairlane/proto)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pairlane)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pairlane)
install(FILES systemd/pairlaned.service DESTINATION lib/systemd/system COMPONENT unit EXCLUDE_FROM_ALL)

function(pairlane_manual target page section)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${page}.${section}.gz)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/packaging/manual.sh)
  add_custom_command(OUTPUT ${file} COMMAND ${script} $<TARGET_FILE:${target}> ${section} ${file}
                     DEPENDS ${target} ${script} VERBATIM)
  add_custom_target(${page}_manual ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  pairlane_manual(pairlane_command pairlane 1)
  pairlane_manual(pairlaned pairlaned 8)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The pairlane project" CACHE STRING "The maintainer of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "The pairlane command and the pairlaned gRPC daemon. They verify BLS signatures,
Groth16 proofs and KZG openings, and compute pairings on bn254 and bls12-381.")
  set(CPACK_COMPONENTS_ALL programs unit)
  set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION utils)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/packaging/postinst
                                         ${CMAKE_CURRENT_SOURCE_DIR}/packaging/prerm)
  include(CPack)
endif()
