omr_add_part(locate
  SOURCES anchored.c blobs.c column.c columns.c digit_grid.c explore.c fit.c folio_fit.c grid.c guess.c ids.c
          imprint.c ink.c joining.c leftovers.c likeness.c locate.c margin.c markers.c match.c
          mending.c nudge.c numbered.c numbering.c outline.c pairing.c paper.c patches.c proof.c
          refine.c regularity.c roles.c sizing.c snap.c specimen.c stance.c survey.c trace.c
          unknown.c upright.c verify.c vicinity.c
  LIBRARIES omr_layout omr_numbers omr_photo omr_print omr_base)
# Their loops over rows of pixels are written for the vectoriser, which -O2 mostly leaves off.
set_source_files_properties(ink.c markers.c paper.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
