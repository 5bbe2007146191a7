pkg_check_modules(PRINT REQUIRED IMPORTED_TARGET cairo glib-2.0 libqrencode zbar)

omr_add_part(print
  SOURCES code.c design.c draw.c finders.c folio.c folio_code.c folio_draw.c lettering.c
          paging.c parts.c pdf.c plan.c recognise.c streaks.c symbol.c
  LIBRARIES omr_layout omr_base PkgConfig::PRINT)
graderd_load_lazily(omr_print PANGO pangocairo pangocairo-1.0)

# The sheets that the package ships ready to print.
add_executable(omr_ready ready.c)
target_link_libraries(omr_ready PRIVATE omr_print)
set(question_counts 20 50 100 150)
foreach(count IN LISTS question_counts)
  list(APPEND sheets ${CMAKE_CURRENT_BINARY_DIR}/a4-${count}.pdf
                     ${CMAKE_CURRENT_BINARY_DIR}/letter-${count}.pdf)
endforeach()
# Fontconfig's caches look like leaks to a sanitizer.
add_custom_command(OUTPUT ${sheets} DEPENDS omr_ready VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env ASAN_OPTIONS=detect_leaks=0 $<TARGET_FILE:omr_ready>
          ${question_counts})
add_custom_target(omr_ready_sheets ALL DEPENDS ${sheets})
install(FILES ${sheets} DESTINATION ${CMAKE_INSTALL_DATADIR}/graderd/sheets)
