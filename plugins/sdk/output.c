/* Hands answers and diagnostics to the host. */
#include "encoding.h"
#include "message.h"

#include <stdio.h>
#include <string.h>

void graderd_answer_open(struct graderd_answer *answer, const struct graderd_host *host)
{
    answer->host = host;
    answer->length = 0;
}

void graderd_answer_write(struct graderd_answer *answer, const void *data, size_t length)
{
    if (length > sizeof answer->buffer - answer->length) {
        graderd_answer_flush(answer);
    }
    if (length > sizeof answer->buffer) {
        answer->host->write(answer->host, data, length);
        return;
    }
    memcpy(answer->buffer + answer->length, data, length);
    answer->length += length;
}

void graderd_answer_flush(struct graderd_answer *answer)
{
    if (answer->length > 0) {
        answer->host->write(answer->host, answer->buffer, answer->length);
        answer->length = 0;
    }
}

void graderd_diagnose_list(const struct graderd_host *host, graderd_severity severity,
                           struct graderd_place place, const char *format, va_list arguments)
{
    char message[1024];
    if (vsnprintf(message, sizeof message, format, arguments) >= (int)sizeof message) {
        /* The last character may have been cut in two, so it goes. */
        size_t last = sizeof message - 2;
        for (size_t i = 1; i < UTF8_MAX_LENGTH && (message[last] & 0xC0) == 0x80; i++) {
            last--;
        }
        message[last] = '\0';
    }
    host->diagnose(host, severity, place.line, place.column, message);
}

void graderd_diagnose(const struct graderd_host *host, graderd_severity severity,
                      struct graderd_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    graderd_diagnose_list(host, severity, place, format, arguments);
    va_end(arguments);
}

graderd_status graderd_out_of_memory(const struct graderd_host *host)
{
    host->diagnose(host, GRADERD_ERROR, 0, 0, "there isn't enough memory for this file");
    return GRADERD_FAILED;
}
