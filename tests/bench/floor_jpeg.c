/* Decodes JPEG files to grey at full size, and does nothing else: floor_jpeg FILE... */
#include <stdio.h>
#include <stdlib.h>

/* It needs stdio.h first. */
#include <jpeglib.h>

/* libjpeg's own error handler ends the program, with the cause. */
static void decode(struct jpeg_decompress_struct *decoder, FILE *file)
{
    static JSAMPLE row[JPEG_MAX_DIMENSION];
    jpeg_stdio_src(decoder, file);
    jpeg_read_header(decoder, TRUE);
    decoder->out_color_space = JCS_GRAYSCALE;
    jpeg_start_decompress(decoder);
    while (decoder->output_scanline < decoder->output_height) {
        jpeg_read_scanlines(decoder, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_decompress(decoder);
}

int main(int argc, char **argv)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&decoder);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rbe");
        if (file == NULL) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
        decode(&decoder, file);
        fclose(file);
    }
    jpeg_destroy_decompress(&decoder);
    return EXIT_SUCCESS;
}
