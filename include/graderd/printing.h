/*
 * Extension: print an exam's papers when its folder gets a print.ini. List a plain
 * `struct graderd_extension` with this id.
 *
 * `solve` is then also called with files under this id as their option, which no other job has. It
 * attaches the PDF with the suffix "pdf", and writes a line about it. Ask `host->file` for:
 *
 *   "settings"  a line such as "copies=30" for each of print.ini's, with its key in small letters
 *   "title"     the exam's
 *   "key"       CSV with version,question,kind,options,answer,points,page; if there is one
 *   "roster"    CSV with student,name; if there is one
 *   "paper"     the teacher's own PDF; or "paper-A" and so on, for each version; if there is one
 */
#ifndef GRADERD_PRINTING_H
#define GRADERD_PRINTING_H

#include <graderd/plugin.h>

#define GRADERD_PRINTING "printing/1"

#endif
