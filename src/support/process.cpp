#include "support/process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "support/diagnostic.hpp"
#include "support/interruption.hpp"

namespace sizelab {
namespace {

[[noreturn]] void failToStart(const std::string& program, int error) {
  throw InputError(
      fmt::format("cannot start `{}`: {}", program, std::strerror(error)), {},
      error == ENOENT ? fmt::format("install {} and put it on the PATH", program) : "");
}

std::string writtenTo(std::FILE* file) {
  std::fseek(file, 0, SEEK_END);
  std::string text(std::ftell(file), '\0');
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  return text;
}

}  // namespace

Process::Process(std::vector<std::string> arguments) {
  // A socket, unlike a pipe, can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (!output_ || !errors_ ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    failToStart(arguments.front(), errno);
  }
  std::vector<char*> pointers(arguments.size() + 1);
  for (size_t index = 0; index < arguments.size(); ++index) {
    pointers[index] = arguments[index].data();
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors_.get()), STDERR_FILENO);
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  input_ = ends[1];
  if (error != 0) {
    close(input_);
    failToStart(arguments.front(), error);
  }
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

bool Process::feed(ByteView bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 || isInterrupted()) return false;
    bytes = bytes.subspan(sent);
  }
  return true;
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

ProcessResult Process::wait() {
  if (id_ == 0) return {};
  close(input_);
  int status = 0;
  rusage usage{};
  do {
    if (isInterrupted()) signal(SIGKILL);
  } while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR);
  id_ = 0;
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .output = writtenTo(output_.get()),
          .errors = writtenTo(errors_.get()),
          .usage = usage};
}

}  // namespace sizelab
