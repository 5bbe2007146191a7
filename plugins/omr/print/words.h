/* The few words that are printed on a sheet. */
#ifndef OMR_PRINT_WORDS_H
#define OMR_PRINT_WORDS_H

/* Each has its flag's ending, and its English. */
#define PRINTED_WORDS(X)                                                                           \
    X(name, "Name")                                                                                \
    X(date, "Date")                                                                                \
    X(class, "Class")                                                                              \
    X(student, "Student number")                                                                   \
    X(version, "Version")                                                                          \
    X(page, "Page")                                                                                \
    X(copy, "Copy")                                                                                \
    X(fill, "Fill bubbles completely, like this:")                                                 \
    X(erase, "Erase mistakes cleanly.")

#define WORDS_MEMBER(flag, english) const char *flag;
#define WORDS_ENGLISH(flag, english) english,

struct words {
    PRINTED_WORDS(WORDS_MEMBER)
};

static const struct words ENGLISH_WORDS = {PRINTED_WORDS(WORDS_ENGLISH)};

#endif
