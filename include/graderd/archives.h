/*
 * Extension: have a ZIP archive in the inbox unpacked, as if its files had been dropped there.
 * List a plain `struct graderd_extension` with this id. The plugin still gets the bytes of a
 * workbook or a document, and of any archive that is given to `graderd solve`.
 */
#ifndef GRADERD_ARCHIVES_H
#define GRADERD_ARCHIVES_H

#include <graderd/plugin.h>

#define GRADERD_ARCHIVES "archives/1"

#endif
