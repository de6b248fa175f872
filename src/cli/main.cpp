#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <csignal>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/parser.hpp"

namespace {

/// Asks for the start of the heap in 2 MB pages. In small ones, the kernel's work on first touching
/// them is a quarter of a large build.
void useLargePages() {
  constexpr int room = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, 2 * room);
  mallopt(M_TRIM_THRESHOLD, 4 * room);
  void* heap = valloc(room);
  madvise(heap, room, MADV_HUGEPAGE);
  free(heap);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to report a failure can escape.
int main(int argc, char** argv) {
  using namespace sizelab;
  constexpr int wrongUsage = 2;

  useLargePages();
  // A write past a file size limit then fails like any other, and is tidied up.
  std::signal(SIGXFSZ, SIG_IGN);

  // Known before parsing, because a fault in the command line is answered in JSON too.
  cli::Console console(std::count(argv, argv + argc, std::string_view("--json")) > 0);
  int failure = EXIT_FAILURE;
  try {
    const auto commands = cli::allCommands();
    cli::Command* command = cli::parse(commands, argc, argv);
    if (command == nullptr) return EXIT_SUCCESS;
    command->run(console);
  } catch (const cli::UsageError& error) {
    console.report({{.message = error.what(), .help = "--help shows the usage, with examples"}});
    failure = wrongUsage;
  } catch (const InputError& error) {
    console.report(error.diagnostics());
  } catch (const std::exception& error) {
    console.report({{.message = std::string("internal fault: ") + error.what()}});
  }
  console.finish();
  return console.hasFailed() ? failure : EXIT_SUCCESS;
}
