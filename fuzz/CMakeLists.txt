# The sample game and the trials that run on it; see docs/robustness.md.
if(NOT W3DR_BUILD_APPS OR NOT (W3DR_BUILD_TESTS OR W3DR_BUILD_FUZZER))
  return()
endif()
file(GLOB samples CONFIGURE_DEPENDS samples*.c)
add_library(w3dr_trials STATIC ${samples} calls.c mischief.c targets.c trial.c)
target_link_libraries(w3dr_trials PUBLIC w3dr_forge w3dr_common)

function(add_trial_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE w3dr_trials ${ARGN})
endfunction()

if(W3DR_BUILD_FUZZER)
  add_trial_program(fuzz-parsers libfuzzer.c -fsanitize=fuzzer)
  # Tracing comparisons finds keywords and ids. Outside the parsers it only halves the speed.
  file(GLOB parsers ../src/formats/*.c ../src/files/archive.c)
  list(FILTER parsers EXCLUDE REGEX "/(tga|dds|image|block_encoder).c$")
  set_source_files_properties(${parsers} TARGET_DIRECTORY w3dr_objects
                              PROPERTIES COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
endif()
if(W3DR_BUILD_TESTS)
  add_trial_program(write-samples write_samples.c)
  add_trial_program(test-damage damage.c)
  if(UNIX)
    add_trial_program(test-threads threads.c w3dr_demo -pthread)
  endif()
endif()
