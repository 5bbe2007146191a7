/* Run by the build: writes the ready-made sheets into the current folder. */
#include "print/pdf.h"

#include <stdlib.h>

static bool write_sheet(enum paper paper, int questions)
{
    struct design design = design_usual(paper, questions);
    char name[64];
    snprintf(name, sizeof name, "%s-%d.pdf", paper == PAPER_A4 ? "a4" : "letter", questions);
    FILE *file = fopen(name, "wbe");
    if (file == NULL) {
        perror(name);
        return false;
    }
    struct error error;
    bool written = design_check(&design, &error) && design_write_pdf(&design, 1, file, &error);
    if (!written) {
        fprintf(stderr, "%s: %s\n", name, error.message);
    }
    if (fclose(file) != 0) {
        perror(name);
        return false;
    }
    return written;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        int questions = (int)strtol(argv[i], NULL, 10);
        if (!write_sheet(PAPER_A4, questions) || !write_sheet(PAPER_LETTER, questions)) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
