#include "rom/os_program.hpp"

#include <fmt/format.h>

#include "testing/folders.hpp"

namespace sizelab::test {

OsProgram::OsProgram(const std::string& code, const std::string& data,
                     const launch::Options& options) {
  const std::string source = fmt::format(R"(
        icl 'hardware.asm'
        icl 'variables.asm'
        org $2000
{0}
        php
        sta {2}
        stx {2}+1
        sty {2}+2
        pla
        sta {2}+3
        inc {3}
        jmp *
{1}
)",
                                         code, data, results, finished);
  auto [program, diagnostics] =
      assembler::assemble({"test.asm", source},
                          {.dialect = Dialect::Mads, .includeFolders = {projectFile("rom/atari")}});
  if (hasErrors(diagnostics)) throw std::runtime_error(describe(diagnostics.front()));
  loaded_ = launch::load(std::move(program), options);
  started_ = launch::start(loaded_, options);
}

OsProgram& OsProgram::finish() {
  constexpr int patience = 1000;
  for (int frame = 0; byte(finished) == 0; ++frame) {
    if (frame == patience) throw std::runtime_error("the program did not finish");
    wait(1);
  }
  return *this;
}

OsProgram& OsProgram::wait(int frames) {
  machine().skip(Frames{frames});
  return *this;
}

OsProgram& OsProgram::press(Key key) {
  machine().setKey(key, true);
  wait(3);
  machine().setKey(key, false);
  return wait(5);
}

Bytes OsProgram::bytes(int address, int count) const {
  Bytes found;
  for (int offset = 0; offset < count; ++offset)
    found.push_back(byte(address + offset));
  return found;
}

int OsProgram::addressOf(std::string_view label) const {
  const Symbol* symbol = loaded_.program.source.symbolNamed(label);
  if (symbol == nullptr) throw std::runtime_error(fmt::format("no label {}", label));
  return static_cast<int>(symbol->value);
}

std::string OsProgram::row(int number, int screen) const {
  std::string text;
  for (const uint8_t cell : bytes(screen + 40 * number, 40)) {
    const int code = cell & 0x7F;
    text += static_cast<char>(code < 0x40 ? code + 0x20 : code < 0x60 ? code - 0x40 : code);
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

std::string cioCall(int block, int command, std::string_view buffer, int length) {
  return fmt::format(R"(
        ldx #{0}
        ldy #{1}
        sty $0342+{0}
        ldy #<{2}
        sty $0344+{0}
        ldy #>{2}
        sty $0345+{0}
        ldy #<{3}
        sty $0348+{0}
        ldy #>{3}
        sty $0349+{0}
        jsr $E456
)",
                     block * 16, command, buffer, length);
}

std::string cioOpen(int block, std::string_view device, int access, int mode) {
  constexpr int name = 0x610;
  std::string source =
      fmt::format(" mva #{1} $034A+{0}\n mva #{2} $034B+{0}\n", block * 16, access, mode);
  int address = name;
  for (const char letter : device)
    source += fmt::format(" mva #'{}' {}\n", letter, address++);
  return source + cioCall(block, 3, std::to_string(name));
}

}  // namespace sizelab::test
