/* A plugin in C++, with the SDK, the standard library and an exception. It sorts marks. */
#include <graderd/text.h>

#include <set>
#include <stdexcept>
#include <string>

namespace
{

std::string sorted(graderd_text &text)
{
    std::set<size_t> marks;
    while (graderd_text_more(&text)) {
        size_t mark = graderd_text_number(&text, "a mark", 0, 100);
        if (text.status == GRADERD_OK && !marks.insert(mark).second) {
            throw std::invalid_argument(std::to_string(mark) + " comes twice");
        }
    }
    std::string answer;
    for (size_t mark : marks) {
        answer += std::to_string(mark) + "\n";
    }
    return answer;
}

graderd_status solve(const graderd_host *host, const graderd_job *job)
{
    graderd_text text = graderd_text_open(host, job->input);
    try {
        std::string answer = sorted(text);
        host->write(host, answer.data(), answer.size());
    } catch (const std::invalid_argument &error) {
        graderd_text_refuse(&text, text.place, "%s", error.what());
    } catch (const std::bad_alloc &) {
        return graderd_out_of_memory(host);
    }
    return text.status;
}

} // namespace

const graderd_plugin graderd_plugin_v1 = {
    sizeof graderd_plugin_v1, "sorter", "1", "Sorts marks", solve, nullptr, nullptr,
};
