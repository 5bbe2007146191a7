/* This file compiles only while today's headers keep every layout, type and constant of v1/. */
#include <graderd/check.h>
#include <graderd/plugin.h>
#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/sheets.h>
#include <graderd/split.h>
#include <graderd/tools.h>

#include <frozen/check.h>
#include <frozen/plugin.h>
#include <frozen/prepare.h>
#include <frozen/probe.h>
#include <frozen/sheets.h>
#include <frozen/split.h>
#include <frozen/tools.h>

#define TYPE_OF(type, member) __typeof__(((struct type *)0)->member)

#define KEEPS_MEMBER(type, member)                                                                 \
    _Static_assert(offsetof(struct graderd_##type, member) ==                                      \
                           offsetof(struct frozen_##type, member) &&                               \
                       __builtin_types_compatible_p(TYPE_OF(graderd_##type, member),               \
                                                    TYPE_OF(frozen_##type, member)),               \
                   "graderd_" #type "." #member " has moved, or changed its type")

#define KEEPS_CONSTANT(name)                                                                       \
    _Static_assert((long)GRADERD_##name == (long)FROZEN_##name, "GRADERD_" #name " has changed")

_Static_assert(sizeof(struct graderd_bytes) == sizeof(struct frozen_bytes),
               "graderd_bytes is passed by value, so it can't grow");

KEEPS_MEMBER(bytes, data);
KEEPS_MEMBER(bytes, length);

KEEPS_MEMBER(job, size);
KEEPS_MEMBER(job, input);
KEEPS_MEMBER(job, name);
KEEPS_MEMBER(job, part);
KEEPS_MEMBER(job, parts);
KEEPS_MEMBER(job, prepared);

KEEPS_MEMBER(host, size);
KEEPS_MEMBER(host, write);
KEEPS_MEMBER(host, diagnose);
KEEPS_MEMBER(host, option);
KEEPS_MEMBER(host, attach);
KEEPS_MEMBER(host, file);
KEEPS_MEMBER(host, release);
KEEPS_MEMBER(host, extension);

KEEPS_MEMBER(option, size);
KEEPS_MEMBER(option, name);
KEEPS_MEMBER(option, kind);
KEEPS_MEMBER(option, fallback);
KEEPS_MEMBER(option, help);

KEEPS_MEMBER(extension, size);
KEEPS_MEMBER(extension, id);

KEEPS_MEMBER(plugin, size);
KEEPS_MEMBER(plugin, name);
KEEPS_MEMBER(plugin, version);
KEEPS_MEMBER(plugin, description);
KEEPS_MEMBER(plugin, solve);
KEEPS_MEMBER(plugin, options);
KEEPS_MEMBER(plugin, extensions);

KEEPS_MEMBER(answers, size);
KEEPS_MEMBER(answers, expected);
KEEPS_MEMBER(answers, submitted);
KEEPS_MEMBER(answers, may_reveal);

KEEPS_MEMBER(check, size);
KEEPS_MEMBER(check, id);
KEEPS_MEMBER(check, check);

KEEPS_MEMBER(prepare, size);
KEEPS_MEMBER(prepare, id);
KEEPS_MEMBER(prepare, prepare);

KEEPS_MEMBER(probe, size);
KEEPS_MEMBER(probe, id);
KEEPS_MEMBER(probe, probe);

KEEPS_MEMBER(field, size);
KEEPS_MEMBER(field, name);
KEEPS_MEMBER(field, value);
KEEPS_MEMBER(field, doubt);
KEEPS_MEMBER(field, crop);

KEEPS_MEMBER(sheet, size);
KEEPS_MEMBER(sheet, page);
KEEPS_MEMBER(sheet, fields);
KEEPS_MEMBER(sheet, layout);
KEEPS_MEMBER(sheet, picture);

KEEPS_MEMBER(question, size);
KEEPS_MEMBER(question, id);
KEEPS_MEMBER(question, marked);
KEEPS_MEMBER(question, doubt);
KEEPS_MEMBER(question, option_count);
KEEPS_MEMBER(question, grey);
KEEPS_MEMBER(question, boxes);
KEEPS_MEMBER(question, labels);
KEEPS_MEMBER(question, crop);

KEEPS_MEMBER(sheets, size);
KEEPS_MEMBER(sheets, id);
KEEPS_MEMBER(sheets, wanted);
KEEPS_MEMBER(sheets, sheet);
KEEPS_MEMBER(sheets, question);
KEEPS_MEMBER(sheets, reject);
KEEPS_MEMBER(sheets, skip);

KEEPS_MEMBER(split, size);
KEEPS_MEMBER(split, id);
KEEPS_MEMBER(split, split);

KEEPS_MEMBER(tool, size);
KEEPS_MEMBER(tool, name);
KEEPS_MEMBER(tool, summary);
KEEPS_MEMBER(tool, run);

KEEPS_MEMBER(tools, size);
KEEPS_MEMBER(tools, id);
KEEPS_MEMBER(tools, tools);

KEEPS_CONSTANT(OK);
KEEPS_CONSTANT(BAD_INPUT);
KEEPS_CONSTANT(CUT_OFF);
KEEPS_CONSTANT(BAD_OPTIONS);
KEEPS_CONSTANT(FAILED);
KEEPS_CONSTANT(ERROR);
KEEPS_CONSTANT(WARNING);
KEEPS_CONSTANT(OPTION_TEXT);
KEEPS_CONSTANT(OPTION_FILE);
KEEPS_CONSTANT(OPTION_FILE_OR_NAME);
KEEPS_CONSTANT(NOT_MINE);
KEEPS_CONSTANT(MAYBE_MINE);
KEEPS_CONSTANT(MINE);
KEEPS_CONSTANT(MAX_PARTS);
KEEPS_CONSTANT(ACCEPTED);
KEEPS_CONSTANT(WRONG_ANSWER);
