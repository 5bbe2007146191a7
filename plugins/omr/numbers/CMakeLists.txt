omr_add_part(numbers SOURCES digits.c legend.c sequence.c LIBRARIES omr_base)
graderd_load_lazily(omr_numbers TESSERACT tesseract tesseract)
