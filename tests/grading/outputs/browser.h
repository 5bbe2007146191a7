/*
 * A headless Chromium, driven through its DevTools pipe. It lives in the test's scratch folder.
 * Any error in a page's console, and any request beyond the page itself, fails the test.
 */
#ifndef TESTS_GRADING_BROWSER_H
#define TESTS_GRADING_BROWSER_H

#include <stdbool.h>

enum modifier {
    PLAIN = 0,
    CONTROL = 2,
    SHIFT = 8
};

bool browser_is_installed(void);

/* Starts the browser if need be, and waits until the file has loaded. */
void browser_open(const char *path);

/* Does nothing unless it is running. */
void browser_close(void);

/* The value of a JavaScript expression, as text that lasts until the test ends. */
const char *browser_value(const char *expression);

/* What the first element that fits a CSS selector shows. */
const char *browser_text(const char *selector);

/* `key` is a character, or a name such as "Enter". */
void browser_press(const char *key, enum modifier modifier);

/* Presses each character. */
void browser_type(const char *text);

/* Clicks, with the mouse, the last visible button or fold whose text starts so. */
void browser_click(const char *label);

/* Waits for a download, and returns its contents. */
const char *browser_download(const char *name);

/* If GRADERD_SCREENSHOTS names a folder, leaves pictures of the page there, to be looked at. */
void browser_photograph(const char *name);

#endif
