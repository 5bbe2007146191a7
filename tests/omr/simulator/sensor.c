#include "simulator/sensor.h"

#include "simulator/encode.h"
#include "simulator/filter.h"

enum {
    BAND = 2 * DCTSIZE, /* rows of grey that the codec takes at once, with half as many of colour */
    NOISE_CHOICES = 8192 /* each row takes its noise from one table, at one of so many offsets */
};

struct sensor sensor_random(struct dice *dice)
{
    static const int large_widths[] = {5712, 5712, 6528, 8160};
    static const int turns[] = {0, 0, 0, 0, 1, 1, 2, 3};
    struct sensor sensor = {.width = 4032, .seed = dice_roll(dice)};
    if (dice_chance(dice, 0.06F)) {
        sensor.width = DICE_PICK(dice, large_widths);
    }
    sensor.quarter_turns = DICE_PICK(dice, turns);
    sensor.noise = dice_real(dice, 2, dice_chance(dice, 0.25F) ? 14 : 6);
    sensor.quality = dice_whole(dice, 70, 92);
    return sensor;
}

static int height_of(const struct sensor *sensor)
{
    return sensor->width / 4 * 3;
}

struct point sensor_place(const struct sensor *sensor, struct point in_frame)
{
    struct point size = {(float)sensor->width, (float)height_of(sensor)};
    struct point place = point_scale(in_frame, size.x);
    for (int i = 0; i < sensor->quarter_turns; i++) {
        place = (struct point){size.y - place.y, place.x};
        size = (struct point){size.y, size.x};
    }
    return place;
}

static void start(struct jpeg_compress_struct *codec, const struct sensor *sensor)
{
    codec->raw_data_in = TRUE;
    codec->write_JFIF_header = FALSE;
    jpeg_start_compress(codec, TRUE);

    /* A big-endian TIFF directory whose one entry is the orientation. */
    static const uint8_t orientations[] = {1, 6, 3, 8};
    uint8_t exif[32] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01";
    exif[25] = orientations[sensor->quarter_turns];
    jpeg_write_marker(codec, JPEG_APP0 + 1, exif, sizeof exif);
}

static void add_noise(uint8_t *restrict row, int width, const int16_t *noise)
{
    for (int x = 0; x < width; x++) {
        int16_t grey = (int16_t)(row[x] + noise[x]);
        grey = (int16_t)(grey < 0 ? 0 : grey);
        row[x] = (uint8_t)(grey > IMAGE_WHITE ? IMAGE_WHITE : grey);
    }
}

static void write_rows(struct jpeg_compress_struct *codec, const struct sensor *sensor,
                       const struct view *view, struct arena *arena)
{
    int width = sensor->width;
    int height = height_of(sensor);
    struct dice dice = {sensor->seed};
    int16_t *noise = ARENA_NEW(arena, int16_t, (size_t)width + NOISE_CHOICES);
    for (int i = 0; i < width + NOISE_CHOICES; i++) {
        noise[i] = (int16_t)lrintf(dice_near(&dice, sensor->noise));
    }
    struct enlarger grey = enlarger_open(view->grey, width, height, arena);
    struct enlarger blueness = enlarger_open(view->blueness, width / 2, height / 2, arena);
    struct enlarger redness = enlarger_open(view->redness, width / 2, height / 2, arena);
    JSAMPROW rows[3][BAND];
    for (int i = 0; i < 3 * BAND; i++) {
        rows[i / BAND][i % BAND] = arena_raw(arena, (size_t)width, 1);
    }
    for (int top = 0; top < height; top += BAND) {
        for (int y = 0; y < BAND; y++) {
            enlarger_row(&grey, top + y, rows[0][y]);
            add_noise(rows[0][y], width, noise + dice_whole(&dice, 0, NOISE_CHOICES));
        }
        for (int y = 0; y < BAND / 2; y++) {
            enlarger_row(&blueness, top / 2 + y, rows[1][y]);
            enlarger_row(&redness, top / 2 + y, rows[2][y]);
        }
        jpeg_write_raw_data(codec, (JSAMPARRAY[]){rows[0], rows[1], rows[2]}, BAND);
    }
}

struct graderd_bytes sensor_encode(const struct sensor *sensor, const struct view *view,
                                   struct arena *arena)
{
    struct compressor jpeg;
    compressor_open(&jpeg, sensor->width, height_of(sensor), true, sensor->quality);
    start(&jpeg.codec, sensor);
    write_rows(&jpeg.codec, sensor, view, arena);
    return compressor_close(&jpeg, arena);
}
