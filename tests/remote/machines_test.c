/* Other machines give what this one would, and only to those who may ask. */
#include "cluster.h"

#include <string.h>

#define VOTE_ONLY "[queue vote]\nplugin = vote\nremote.use = only\n"

static const char *queues(const char *use)
{
    return formatted("[queue vote]\nplugin = vote\n%s[queue omr]\nplugin = omr\n%s[queue "
                     "rogue]\nplugin = rogue\n%s"
                     "[queue blank]\nplugin = omr\nlayout = blank.pdf\n%s[queue answers]\nplugin = "
                     "vote\ntests = tests\n%s",
                     use, use, use, use, use);
}

static void fill_inbox(void)
{
    drop("inbox/vote/right", VOTE_FOR_D);
    drop("inbox/vote/typo \xFF", VOTE_WITH_TYPO);
    drop("inbox/vote/large", formatted("%s\n", repeated("DR", 700000)));
    drop("inbox/omr/warned.txt", OMR_C_WITH_WARNING);
    drop("inbox/rogue/crash", "abort\n");
    drop("inbox/answers/7/1.out", "D\n");
    shell("mkdir -p inbox/omr/quiz inbox/blank; cp -p class/scans.pdf class/key.csv "
          "inbox/omr/quiz; cp -p blank.pdf inbox/blank");
}

TEST(other_machines_give_the_bytes_that_this_one_does)
{
    shell(BUILD_DIR "/omr-simulate class 1 class --students 6 --questions 10");
    run_graderd(0, "omr", "sheet", "--questions", "10", "-o", "blank.pdf");
    write_file("tests/1.in", VOTE_FOR_D);
    write_config(queues(""));
    fill_inbox();
    run_graderd(1, "watch", "--config", CONFIG, "--once");
    shell("mv outbox here; rm -r done failed state");

    broker_start("");
    struct process *machines[] = {machine_start(), machine_start()};
    write_config(with_remote(queues("remote.use = only\n")));
    fill_inbox();
    run_graderd(1, "watch", "--config", CONFIG, "--once");
    assert_string_equal(shell("diff -r -x '*.xlsx' -x report.html here outbox || :"), "");
    assert_true(exists("outbox/omr/quiz/scans.pdf.json") && exists("outbox/rogue/crash.err"));
    assert_true(machine_has_worker(machines[0]) && machine_has_worker(machines[1]));
}

TEST(programs_are_judged_elsewhere)
{
    broker_start("");
    machine_start();
    write_sum("sum");
    write_file("votes/1.in", VOTE_FOR_D);
    daemon_start_with_config(
        with_remote("[queue hw]\nteacher_folder = own\nremote.use = only\n"
                    "[queue two]\nplugin = vote\njudge.problem = votes\nremote.use = only\n"));
    zip_up("sum", "sum.zip");
    shell("mv sum.zip inbox/own");
    wait_for_file("outbox/own/sum.zip.out");
    drop("inbox/hw/7/a.c", RIGHT_C);
    drop("inbox/hw/8/a.py", HALF_PY);
    drop("inbox/hw/9/a.pdf", "%PDF");
    drop("inbox/two/7/a.py", "print('D')\n");
    expect_starts_with(wait_for_file("outbox/hw/7/a.c.out"), "accepted\n");
    expect_starts_with(wait_for_file("outbox/hw/8/a.py.out"), "wrong answer\n");
    expect_contains(wait_for_file("outbox/hw/9/a.pdf.err"), "no language");
    expect_starts_with(wait_for_file("outbox/two/7/a.py.out"), "accepted\n");
    WAIT_UNTIL(strstr(read_file("outbox/hw/gradebook.csv"), "\n8,,,1,2,") != NULL);
    assert_true(exists("cache/graderd/programs") && !exists("state/judge/programs"));
}

TEST(a_machine_takes_only_what_it_has_the_plugin_for)
{
    broker_start("");
    struct process *plain = machine_start_with(with_remote("[daemon]\nworkers = 3\n"), "ready");
    daemon_start_with_config(formatted(
        "metrics = figures\n%s", with_remote("[queue nap]\nplugin = nap\nremote.use = only\n")));
    drop("inbox/nap/a", "0\n");
    await_status("no other machine has nap ");
    await_status("0 of 3 busy, 0 done; has hotel ");
    WAIT_UNTIL(exists("figures") && strstr(read_file("figures"), "graderd_machines 1\n") != NULL);
    machine_start();
    wait_for_file("outbox/nap/a.out");
    assert_false(machine_has_worker(plain));
}

TEST(off_loopback_it_takes_tls_and_credentials)
{
    static const char *const UNSAFE[] = {
        "url = nats://u:secret@broker.invalid\n", "url = tls://broker.invalid\n",
        "url = 192.0.2.1\ntoken = secret\n", "url = nats://127.0.0.1.invalid\n"};
    for (size_t i = 0; i < sizeof UNSAFE / sizeof *UNSAFE; i++) {
        write_config(formatted("[remote]\n%s" VOTE_ONLY, UNSAFE[i]));
        const char *said = run_graderd(2, "check-config", CONFIG).err;
        expect_contains(said, "takes TLS and credentials");
        assert_null(strstr(said, "secret"));
    }
    write_config("[remote]\nurl = tls://u:secret@broker.invalid\n" VOTE_ONLY);
    run_graderd(0, "check-config", CONFIG);
    write_config(VOTE_ONLY);
    expect_contains(run_graderd(2, "check-config", CONFIG).err, "needs a [remote] section");
}

TEST(the_broker_and_its_clients_check_each_other)
{
    shell("certify() { openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=$1 -addext "
          "subjectAltName=$2 -out $1.crt -keyout $1.key; }; "
          "certify broker IP:127.0.0.1; certify other IP:127.0.0.1; certify misnamed "
          "DNS:elsewhere.invalid; echo secret >password");
    broker_start("tls { cert_file: misnamed.crt, key_file: misnamed.key }\n");
    machine_start_with(with_remote("ca = misnamed.crt\n[daemon]\nworkers = 1\n"),
                       "can't reach the broker");
    broker_kill();
    broker_start("tls { cert_file: broker.crt, key_file: broker.key }\nauthorization { user: u, "
                 "password: secret }\n");
    machine_start_with(with_remote("ca = other.crt\nuser = u\npassword = secret\n"),
                       "can't reach the broker");
    machine_start_with(with_remote("ca = broker.crt\nuser = u\npassword = guess\n"),
                       "Authorization Violation");
    const char *right = with_remote("ca = broker.crt\nuser = u\npassword_file = password\n");
    machine_start_with(right, "ready");
    daemon_start_with_config(formatted("%s" VOTE_ONLY, right));
    drop("inbox/vote/a", VOTE_FOR_D);
    expect_file("outbox/vote/a.out", "D\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cluster_test(other_machines_give_the_bytes_that_this_one_does),
        cluster_test(programs_are_judged_elsewhere),
        cluster_test(a_machine_takes_only_what_it_has_the_plugin_for),
        cluster_test(off_loopback_it_takes_tls_and_credentials),
        cluster_test(the_broker_and_its_clients_check_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
