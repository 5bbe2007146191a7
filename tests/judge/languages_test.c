/* Each language that is installed, and sources as students save them. */
#include "support.h"

#include <string.h>

#define JAVA                                                                                       \
    "import java.util.*;\npublic class Adder { public static void main(String[] a) { Scanner in "  \
    "= new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }\n"

static void expect_result(const char *name, const char *source, const char *start)
{
    write_sum("sum");
    write_file(name, source);
    expect_starts_with(judge(strcmp(start, "accepted\n") != 0, "sum", name, "-o", "time=5s"),
                       start);
}

static void need(const char *program)
{
    if (*shell(formatted("PATH=/usr/local/bin:/usr/bin command -v %s || :", program)) == '\0') {
        skip();
    }
}

TEST(c_and_python_as_editors_save_them)
{
    expect_result("a (1).c", "\xEF\xBB\xBF" RIGHT_C, "accepted\n");
    expect_result("My Sum - Copy.PY", "\xEF\xBB\xBFif True:\r\n    " RIGHT_PY, "accepted\n");
    expect_result("latin.py",
                  "# Gr\xF6\xDF"
                  "e der Summe, f\xFCr die \xDC"
                  "bung\n" RIGHT_PY,
                  "accepted\n");
    expect_result("notepad.py.txt", RIGHT_PY, "accepted\n");
    expect_result("./-o.c", RIGHT_C, "accepted\n");
}

TEST(mistakes_get_their_verdicts)
{
    expect_result("typo.c", "int main(void) { return }\n", "compile error\n");
    expect_result("typo.py", "print(\n", "compile error\n");
    expect_result("null.c", "int main(void) { return *(volatile int *)0; }\n", "run-time error\n");
    expect_result("raise.py", RIGHT_PY "raise ValueError\n", "run-time error\n");
    expect_result("wrong.py", WRONG_PY, "wrong answer\n");
    write_file("essay.docx", "PK");
    expect_contains(judge(1, "sum", "essay.docx"), "is in no language that is offered");
}

TEST(a_zip_file_is_one_submission)
{
    write_sum("sum");
    write_file("work/project/main.c",
               "#include <stdio.h>\n#include \"add.h\"\nint main(void) { int a, b; scanf(\"%d%d\", "
               "&a, &b); printf(\"%d\", add(a, b)); }");
    write_file("work/project/add.h", "int add(int a, int b);\n");
    write_file("work/project/add.c", "int add(int a, int b) { return a + b; }\n");
    write_file("work/__MACOSX/project/._add.c", "\x05\x16\x07");
    zip_up("work", "work.zip");
    expect_starts_with(judge(0, "sum", "work.zip"), "accepted\n");
}

TEST(cpp)
{
    expect_result(
        "a.cpp",
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }",
        "accepted\n");
}

TEST(java_whatever_its_class_is_called)
{
    need("javac");
    expect_result("homework (2).java", JAVA, "accepted\n");
    expect_result("Main.java", "package school.week1;\n" JAVA, "accepted\n");
}

TEST(pascal)
{
    need("fpc");
    expect_result("a.pas", "var a, b: longint; begin read(a, b); writeln(a + b) end.",
                  "accepted\n");
}

TEST(go)
{
    need("go");
    expect_result("a.go",
                  "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); "
                  "fmt.Println(a + b) }\n",
                  "accepted\n");
}

TEST(rust)
{
    need("rustc");
    expect_result(
        "a b.rs",
        "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); "
        "println!(\"{}\", s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }",
        "accepted\n");
}

TEST(a_language_is_a_few_lines_of_config)
{
    write_sum("sum");
    write_config(
        "[language shell]\nextensions = sh\nrun = sh {main}\n[queue hw]\njudge.problem = sum\n");
    write_file("sum.sh", "read a b; echo $((a + b))\n");
    expect_starts_with(judge(0, "sum", "sum.sh", "-c", CONFIG), "accepted\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(c_and_python_as_editors_save_them),
        system_test(mistakes_get_their_verdicts),
        system_test(a_zip_file_is_one_submission),
        system_test(cpp),
        system_test(java_whatever_its_class_is_called),
        system_test(pascal),
        system_test(go),
        system_test(rust),
        system_test(a_language_is_a_few_lines_of_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
