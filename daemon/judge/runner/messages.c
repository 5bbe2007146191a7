#include "judge/runner/messages.h"

void words_add(struct words *words, const char *word, struct arena *arena)
{
    if (words->count == 0) {
        words->items = arena_extend(arena, NULL, 0, sizeof word);
    }
    words->items = arena_extend(arena, words->items, words->count + 1, sizeof word);
    words->items[words->count++] = word;
}

void words_append(struct words *words, struct words more, struct arena *arena)
{
    for (size_t i = 0; i < more.count; i++) {
        words_add(words, more.items[i], arena);
    }
}

static void code_words(struct codec *codec, struct words *words)
{
    size_t count = words->count;
    codec_size(codec, &count);
    for (size_t i = 0; i < count && !codec->has_failed; i++) {
        if (codec->output == NULL) {
            words_add(words, "", codec->arena);
        }
        codec_text(codec, &words->items[i]);
    }
}

void messages_code_box(struct codec *codec, struct box_order *order)
{
    codec_size(codec, &order->protocol);
    code_words(codec, &order->folders);
    code_words(codec, &order->hidden);
    codec_number(codec, &order->memory);
}

void messages_code_run(struct codec *codec, struct run_order *order)
{
    code_words(codec, &order->command);
    code_words(codec, &order->environment);
    codec_number(codec, &order->limits.cpu);
    codec_number(codec, &order->limits.idle);
    codec_number(codec, &order->limits.memory);
    codec_number(codec, &order->limits.output);
    codec_flag(codec, &order->may_fork);
    codec_flag(codec, &order->builds);
    codec_text_or_null(codec, &order->keeps);
}

void messages_code_report(struct codec *codec, struct run_report *report)
{
    report->end = codec_choice(codec, report->end, RUN_TROUBLE);
    codec_text(codec, &report->trouble);
    codec_number(codec, &report->status);
    codec_number(codec, &report->cpu);
    codec_number(codec, &report->wall);
    codec_number(codec, &report->idle);
    codec_number(codec, &report->memory);
}
