omr_add_part(locate
  SOURCES anchored.c blobs.c explore.c fit.c grid.c guess.c imprint.c ink.c locate.c markers.c
          match.c nudge.c numbering.c outline.c pairing.c paper.c patches.c refine.c regularity.c
          roles.c sizing.c snap.c specimen.c stance.c survey.c trace.c upright.c verify.c vicinity.c
  LIBRARIES omr_layout omr_photo omr_print omr_base)
# Their loops over rows of pixels are written for the vectoriser, which -O2 mostly leaves off.
set_source_files_properties(ink.c paper.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
