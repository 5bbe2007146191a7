/* Uploads to an inbox that the test's own smbd shares on the loopback address. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

#include "base/file.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMBCLIENT(commands)                                                                        \
    COMMAND("smbclient", "//127.0.0.1/inbox", "--no-pass", "--configfile=samba/smb.conf",          \
            "--port", port, "--command", commands)

static const char *port;

static struct sockaddr_in find_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &size), 0);
    file_close(&fd);
    return address;
}

static bool is_listening(const struct sockaddr_in *address)
{
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool connected = connect(fd, (const struct sockaddr *)address, sizeof *address) == 0;
    file_close(&fd);
    return connected;
}

/* Guests act as `nobody`, who can reach nothing of the test's but the inbox. */
static void write_samba_config(void)
{
    const char *own = scratch_path("samba");
    write_file("samba/smb.conf",
               formatted("[global]\n"
                         "interfaces = 127.0.0.1\nbind interfaces only = yes\nsmb ports = %s\n"
                         "disable netbios = yes\nload printers = no\nmap to guest = bad user\n"
                         "private dir = %s\nlock directory = %s\nstate directory = %s\n"
                         "cache directory = %s\npid directory = %s\nncalrpc dir = %s/rpc\n"
                         "log file = %s/log\n"
                         "[inbox]\npath = %s\nread only = no\nguest ok = yes\n",
                         port, own, own, own, own, own, own, own, scratch_path("inbox")));
    run("mkdir", "-p", "inbox/vote");
    run("chmod", "a+rwx", "inbox", "inbox/vote");
    run("chmod", "a+x", ".");
}

static void share_inbox(void)
{
    require(geteuid() == 0, "root, to run smbd");
    require_program("smbd");
    require_program("smbclient");
    struct sockaddr_in address = find_free_port();
    port = formatted("%d", ntohs(address.sin_port));
    write_samba_config();
    /* smbd exits at the end of a pipe on its standard input. */
    const struct process *smbd = start_server(
        COMMAND("sh", "-c", "exec smbd --foreground -l \"$0\" -s \"$0/smb.conf\" </dev/null",
                scratch_path("samba")));
    WAIT_UNTIL(is_listening(&address) || process_has_exited(smbd));
    if (process_has_exited(smbd)) {
        fail_with("smbd exited:\n%s%s", process_errors(smbd), read_file("samba/log"));
    }
}

static bool has_bytes(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

TEST(uploads_are_answered)
{
    share_inbox();
    daemon_start_with_config(PATIENT);
    write_file("d", VOTE_FOR_D);
    write_file("r", VOTE_FOR_R);
    const char *commands = "cd vote; put d direct; put r x.tmp; rename x.tmp renamed; "
                           "mkdir class; put d class/poll";
    process_run(0, SMBCLIENT(commands), "");
    expect_answer("direct", VOTE_FOR_D, "D\n");
    expect_answer("renamed", VOTE_FOR_R, "R\n");
    expect_answer("class/poll", VOTE_FOR_D, "D\n");
    assert_string_equal(list_files("inbox"), "");
}

TEST(an_upload_is_waited_for_while_it_stalls_and_fails_once_it_is_killed)
{
    share_inbox();
    daemon_start_with_config(BRISK);
    /* More than smbclient reads ahead, and less than the vote announces. */
    write_file("part", formatted("90000000\n%s", repeated(repeated("D", 1000), 33000)));
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int never_ending = open("pipe", O_RDWR | O_CLOEXEC);
    struct process client = process_start(SMBCLIENT("put pipe vote/poll"), "");
    run("cp", "part", "pipe");
    WAIT_UNTIL(has_bytes("inbox/vote/poll"));
    expect_waiting("poll", LONGER_THAN_GRACE);
    kill(client.pid, SIGKILL);
    process_end(&client);
    file_close(&never_ending);
    expect_contains(wait_for_refusal("poll"), "too few letters");
    assert_string_equal(list_files("outbox"), "vote/poll.err");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        machine_test(uploads_are_answered),
        machine_test(an_upload_is_waited_for_while_it_stalls_and_fails_once_it_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
