#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "support/bytes.hpp"

namespace sizelab {

struct ProcessResult {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string output;
  std::string errors;
  rusage usage{};
};

/// Another program, found on the PATH and started without a shell. It is killed if it is still
/// running when this object goes.
class Process {
 public:
  /// Throws InputError if the program, `arguments[0]`, cannot be started.
  explicit Process(std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// To its standard input. False once it has stopped reading.
  bool feed(ByteView bytes) const;

  void signal(int number) const;

  /// Ends its input and waits for it to exit. A request to stop that is being held back kills it.
  ProcessResult wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  // Files cannot fill up and stall the program, as pipes that nobody reads would.
  File output_{std::tmpfile(), std::fclose};
  File errors_{std::tmpfile(), std::fclose};
  int input_ = -1;
  pid_t id_ = 0;
};

}  // namespace sizelab
