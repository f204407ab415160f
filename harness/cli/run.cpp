#include <csignal>
#include <cstdio>
#include <filesystem>
#include <new>

#include "cli/commands.hpp"
#include "gridbench/gridbench.hpp"
#include "measure/serve.hpp"
#include "process/launcher.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gridbench {

std::string Invocation::portable_line() const {
  std::vector<std::string> portable = words;
  portable[0] = std::filesystem::path(words[0]).filename();
  return shell_line(portable);
}

// It starts a page, so that a user's code, which is linked before ours, does not shift ours within a page.
[[gnu::aligned(4096)]] int run(int argc, char** argv, std::vector<Kernel> kernels) try {
  Invocation invocation{kernels_with(std::move(kernels)), {argv, argv + argc}};
  if (invocation.words.empty()) invocation.words = {"gridbench"};
  // The two commands that gridbench runs for itself.
  const std::string internal = argc == 2 ? argv[1] : "";
  if (internal == "worker") {
    serve_as_worker(invocation.kernels);
    return kExitOk;
  }
  guard_writes();
  if (internal != "launch") return parse_and_run(invocation);
  serve_as_launcher();
  return kExitOk;
} catch (const ClosedPipe&) {
  std::signal(SIGPIPE, SIG_DFL);
  std::raise(SIGPIPE);
  return kExitError;
} catch (const std::bad_alloc&) {
  std::fputs("error: out of memory\n", stderr);
  return kExitError;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", printable(error.what()).c_str());
  return kExitError;
}

}  // namespace gridbench
