add_library(graderd_sdk STATIC
  cursor.c encoding.c letters.c numbers.c output.c probe.c refusal.c text.c)
add_library(graderd::sdk ALIAS graderd_sdk)
set_target_properties(graderd_sdk PROPERTIES
  OUTPUT_NAME graderd-sdk EXPORT_NAME sdk C_VISIBILITY_PRESET hidden)
target_include_directories(graderd_sdk PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
