# Only its headers: database.c loads the library when a ledger is opened.
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)
target_include_directories(graderd_core SYSTEM PRIVATE ${SQLITE_INCLUDE_DIRS})
target_sources(graderd_core PRIVATE
  cursor.c database.c entry.c erasure.c folders.c keys.c ledger.c loading.c packing.c parcels.c
  redaction.c sheets.c students.c unpacking.c)
