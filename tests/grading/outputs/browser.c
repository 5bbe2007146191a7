#include "browser.h"

#include "base/file.h"
#include "harness/process.h"
#include "harness/scratch.h"
#include "lib/text.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 60
};

static struct browser {
    struct process process;
    int channel;
    struct buffer received;
    const char *session;
    json_int_t last_id;
    json_t *reply;
    bool has_loaded;
    const char *complaint;
} browser;

/* Each message ends with a NUL. */
static json_t *receive(void)
{
    struct buffer *received = &browser.received;
    while (strlen(buffer_text(received)) == received->length) {
        ssize_t count = read(browser.channel, buffer_reserve(received, 1 << 16), 1 << 16);
        if (count <= 0) {
            fail_with("the browser doesn't answer: %s", process_errors(&browser.process));
        }
        buffer_resize(received, received->length + (size_t)count);
    }
    json_t *message = json_loads(received->data, 0, NULL);
    size_t used = strlen(received->data) + 1;
    memmove(received->data, received->data + used, received->length - used);
    buffer_resize(received, received->length - used);
    return message;
}

static void note_event(json_t *message)
{
    const char *method = "";
    const char *url = "";
    json_unpack(message, "{s:s}", "method", &method);
    json_unpack(message, "{s:{s:{s:s}}}", "params", "request", "url", &url);
    browser.has_loaded |= text_equal(method, "Page.loadEventFired");
    bool is_request = text_equal(method, "Network.requestWillBeSent") &&
                      !text_starts_with(url, "data:") && !text_starts_with(url, "file:");
    if (is_request || text_equal(method, "Runtime.exceptionThrown") ||
        text_equal(method, "Runtime.consoleAPICalled") || text_equal(method, "Log.entryAdded")) {
        browser.complaint = scratch_keep(json_dumps(message, 0));
    }
}

/* The parameters are as for json_pack. The result lasts until the next call. */
static json_t *call(const char *method, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *parameters = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    json_t *request = json_pack("{s:I, s:s, s:o, s:s*}", "id", ++browser.last_id, "method", method,
                                "params", parameters, "sessionId", browser.session);
    const char *text = scratch_keep(json_dumps(request, 0));
    json_decref(request);
    assert_true(send(browser.channel, text, strlen(text) + 1, MSG_NOSIGNAL) > 0);
    do {
        json_decref(browser.reply);
        browser.reply = NULL;
        browser.reply = receive();
        note_event(browser.reply);
    } while (json_integer_value(json_object_get(browser.reply, "id")) != browser.last_id);
    json_t *result = json_object_get(browser.reply, "result");
    if (browser.complaint != NULL) {
        fail_with("the page caused %s", browser.complaint);
    }
    if (result == NULL || json_object_get(result, "exceptionDetails") != NULL) {
        fail_with("%s gave %s", text, scratch_keep(json_dumps(browser.reply, 0)));
    }
    return result;
}

static const char *member(const json_t *object, const char *name)
{
    return formatted("%s", json_string_value(json_object_get(object, name)));
}

bool browser_is_installed(void)
{
    return system("command -v chromium >/dev/null") == 0; // NOLINT(cert-env33-c): a fixed command
}

static void start(void)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    /* Chromium's sandbox refuses to run as root. */
    const char *script = formatted(
        "HOME=$PWD exec chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update --disable-sync "
        "--host-resolver-rules='MAP * ~NOTFOUND' --hide-scrollbars --user-data-dir=profile "
        "--remote-debugging-pipe %s about:blank 3<&%d 4>&3",
        geteuid() == 0 ? "--no-sandbox" : "", ends[1]);
    browser.process = process_start((const char *const[]){"bash", "-c", script, NULL}, "");
    browser.channel = ends[0];
    file_close(&ends[1]);

    call("Browser.setDownloadBehavior", "{s:s, s:s}", "behavior", "allow", "downloadPath",
         scratch_path("downloads"));
    const char *tab = member(call("Target.createTarget", "{s:s}", "url", ""), "targetId");
    browser.session = member(
        call("Target.attachToTarget", "{s:s, s:b}", "targetId", tab, "flatten", true), "sessionId");
    call("Page.enable", "{}");
    call("Runtime.enable", "{}");
    call("Log.enable", "{}");
    call("Network.enable", "{}");
}

static void set_screen(int width, const char *scheme)
{
    call("Emulation.setDeviceMetricsOverride", "{s:i, s:i, s:i, s:b}", "width", width, "height",
         900, "deviceScaleFactor", 1, "mobile", false);
    call("Emulation.setEmulatedMedia", "{s:[{s:s, s:s}]}", "features", "name",
         "prefers-color-scheme", "value", scheme);
}

static bool has_loaded(void)
{
    call("Page.bringToFront", "{}");
    return browser.has_loaded;
}

void browser_open(const char *path)
{
    if (browser.process.pid == 0) {
        start();
        set_screen(1200, "light");
    }
    browser.has_loaded = false;
    call("Page.navigate", "{s:s}", "url", formatted("file://%s", scratch_path(path)));
    WAIT_UNTIL(has_loaded());
}

void browser_close(void)
{
    if (browser.process.pid != 0) {
        file_close(&browser.channel); /* at which it exits */
        process_end(&browser.process);
        json_decref(browser.reply);
        buffer_free(&browser.received);
        browser = (struct browser){0};
    }
}

const char *browser_value(const char *expression)
{
    json_t *result =
        call("Runtime.evaluate", "{s:s}", "expression", formatted("String(%s)", expression));
    return member(json_object_get(result, "result"), "value");
}

const char *browser_text(const char *selector)
{
    return browser_value(formatted("document.querySelector(`%s`).innerText", selector));
}

void browser_press(const char *key, enum modifier modifier)
{
    const char *text = text_equal(key, "Enter") ? "\r" : key;
    call("Input.dispatchKeyEvent", "{s:s, s:s, s:s, s:i}", "type", "keyDown", "key", key, "text",
         text[1] == '\0' && modifier != CONTROL ? text : "", "modifiers", modifier);
    call("Input.dispatchKeyEvent", "{s:s, s:s}", "type", "keyUp", "key", key);
}

void browser_type(const char *text)
{
    for (; *text != '\0'; text++) {
        browser_press((const char[]){*text, '\0'}, PLAIN);
    }
}

void browser_click(const char *label)
{
    const char *place = browser_value(formatted(
        "(() => { const target = [...document.querySelectorAll('button, summary')].findLast("
        "  (each) => each.checkVisibility() && !each.closest('#students') &&"
        "    each.innerText.startsWith(`%s`));"
        "target.scrollIntoView({block: 'nearest'});"
        "const box = target.getBoundingClientRect();"
        "return `${box.x + box.width / 2} ${box.y + box.height / 2}`; })()",
        label));
    char *rest = NULL;
    double x = strtod(place, &rest);
    double y = strtod(rest, NULL);
    for (size_t i = 0; i < 2; i++) {
        call("Input.dispatchMouseEvent", "{s:s, s:f, s:f, s:s, s:i}", "type",
             i == 0 ? "mousePressed" : "mouseReleased", "x", x, "y", y, "button", "left",
             "clickCount", 1);
    }
}

const char *browser_download(const char *name)
{
    const char *path = formatted("downloads/%s", name);
    WAIT_UNTIL(exists(path) && read_file(path)[0] != '\0');
    const char *contents = read_file(path);
    assert_int_equal(unlink(path), 0);
    return contents;
}

static void keep(const json_t *result, const char *path)
{
    write_file("encoded", member(result, "data"));
    process_run(0, (const char *const[]){"sh", "-c", "base64 -d encoded >\"$0\"", path, NULL}, "");
}

void browser_photograph(const char *name)
{
    const char *folder = getenv("GRADERD_SCREENSHOTS");
    if (folder != NULL) {
        set_screen(390, "dark");
        keep(call("Page.captureScreenshot", "{}"), formatted("%s/%s-phone.png", folder, name));
        set_screen(1200, "light");
        keep(call("Page.captureScreenshot", "{s:b}", "captureBeyondViewport", true),
             formatted("%s/%s.png", folder, name));
        keep(call("Page.printToPDF", "{}"), formatted("%s/%s.pdf", folder, name));
    }
}
