#include "written.h"

#include "base/file.h"
#include "grading/outputs/handout.h"

#include <fcntl.h>

static struct exam details;
static struct buffer picture_bytes;

int written_start(void **state)
{
    details = (struct exam){.folder = "omr/midterm"};
    return scratch_enter(state);
}

int written_end(void **state)
{
    buffer_free(&picture_bytes);
    course_end(state);
    return scratch_leave(state);
}

struct exam *exam_details(void)
{
    return &details;
}

static bool fetch_picture(void *context, const struct sheet *sheet, const char *subject,
                          struct buffer *picture)
{
    (void)context;
    (void)sheet;
    (void)subject;
    buffer_append(picture, picture_bytes.data, picture_bytes.length);
    return true;
}

void set_pictures(const void *bytes, size_t length)
{
    buffer_free(&picture_bytes);
    buffer_append(&picture_bytes, bytes, length);
    details.fetch_picture = fetch_picture;
}

const struct grades *detailed_grades(void)
{
    static struct grades grades;
    grades = *grade();
    details.roster = grades.exam->roster;
    details.sheets = grades.exam->sheets;
    details.sheet_count = grades.exam->sheet_count;
    details.decisions = grades.exam->decisions;
    details.decision_count = grades.exam->decision_count;
    grades.exam = &details;
    return &grades;
}

int open_output(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_true(fd >= 0);
    return fd;
}

const char *written(output_writer *writer, const char *path)
{
    struct error error;
    int fd = open_output(path);
    assert_true(writer(detailed_grades(), fd, &error));
    file_close(&fd);
    return read_file(path);
}

const char *handed_back(const char *student, enum hand_back hand_back, const char *path)
{
    struct error error;
    int fd = open_output(path);
    details.settings.hand_back = hand_back;
    assert_true(handout_write_html(detailed_grades(), row_of(student), fd, &error));
    file_close(&fd);
    return read_file(path);
}
