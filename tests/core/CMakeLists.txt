# The fields on their own, optimised as in the library, behind a table that the tests call.
add_library(field_probes STATIC probes_baseline.cpp)
target_link_libraries(field_probes PRIVATE pairlane_core pairlane_internal)
if(PAIRLANE_X86)
  target_sources(field_probes PRIVATE probes_adx.cpp probes_avx2.cpp probes_avx512.cpp probes_ifma.cpp)
  add_test(NAME instruction_sets
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/instruction_sets.sh $<TARGET_FILE:pairlane_core> $<TARGET_FILE:pairlane>)
endif()
if(PAIRLANE_SANITIZE)
  target_compile_options(field_probes PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
endif()

pairlane_test(core_test
  SOURCES constants_test.cpp cpu_test.cpp cyclotomic_test.cpp eta_field_test.cpp field_test.cpp inverse_test.cpp
  LIBRARIES field_probes)
# Its model passes 64-byte vectors without AVX-512, within the one file.
set_source_files_properties(eta_field_test.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)

# The rest is for the papers' curves and backends.
if(NOT PAIRLANE_CURVES STREQUAL all OR NOT PAIRLANE_BACKENDS STREQUAL all)
  return()
endif()
# Whole pairings over fields that only tests have. Speed is no concern, but they take seconds without -O1.
add_library(model_pairings STATIC check_double.cpp counting_field.cpp paper_rns.cpp)
target_compile_options(model_pairings PRIVATE -O1)
if(PAIRLANE_SANITIZE)
  target_compile_options(model_pairings PRIVATE -fno-sanitize=all)
endif()
target_link_libraries(model_pairings PRIVATE pairlane_core pairlane_internal)
if(PAIRLANE_X86)
  target_sources(field_probes PRIVATE probes_papers.cpp)
  set_source_files_properties(field_test.cpp PROPERTIES COMPILE_DEFINITIONS PAIRLANE_PAPER_PROBES)
  target_sources(model_pairings PRIVATE fused_doubles.cpp)
  set_source_files_properties(fused_doubles.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")
endif()
target_sources(core_test PRIVATE papers_test.cpp)
target_link_libraries(core_test PRIVATE model_pairings)
