#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

TEST_F(Cli, DataBuildsToItsStatedSizeInEveryDialect) {
  const std::vector<Words> requests{{"rotator"},
                                    {"rotator", "--sides", "3", "--frames", "16", "--inline"},
                                    {"table", "--formula", "127*sin(2*pi*t)"}};
  for (const std::string dialect : {"sjasmplus", "pasmo", "mads", "xasm"}) {
    const bool isAtari = dialect == "mads" || dialect == "xasm";
    folder.write("main.asm",
                 isAtari ? " org $2000\n icl 'made.asm'\n" : " org $8000\n include \"made.asm\"\n");
    for (Words request : requests) {
      request.insert(request.begin(), "data");
      request.insert(request.end(), {"--dialect", dialect, "-o", "made.asm"});
      const int total = ask(request).at("total");
      EXPECT_EQ(ask({"size", "main.asm", "--dialect", dialect}).at("size"),
                total + (isAtari ? 6 : 0));
    }
  }
}

TEST_F(Cli, DataPrintsItsCostAndDrawsAPreview) {
  folder.write("wave.bin", "\x01\x02\xFF");
  EXPECT_THAT(sizelab({"data", "logo", "ONE", "TWO", "-o", "logo.png"}).output,
              HasSubstr("64 bytes"));
  EXPECT_EQ(ask({"data", "rotator", "-o", "rotator.png"}).at("rows"), 72);
  EXPECT_EQ(ask({"data", "table", "wave.bin", "-o", "table.png"}).at("values"),
            nlohmann::json({1, 2, 255}));
  for (const char* name : {"logo.png", "rotator.png", "table.png"}) {
    EXPECT_THAT(contents(name), testing::StartsWith("\x89PNG"));
  }
}

TEST_F(Cli, DataRefusesWrongRequests) {
  folder.write("wave.asm", " db 1,2,3\n");
  expectFailure(sizelab({"data"}), 2, "rotator");
  expectFailure(sizelab({"data", "table"}), 2, "either a FILE or a --formula");
  expectFailure(sizelab({"data", "table", "wave.asm", "-o", "wave.asm"}), 1, "input");
  expectFailure(sizelab({"data", "table", "wave.asm", "--name", "a b"}), 2, "a label is");
  expectFailure(sizelab({"data", "table", "wave.asm", "--name", "HL"}), 2, "a register");
  expectFailure(sizelab({"data", "logo", "A", "--machine", "zx48"}), 1, "ATASCII");
  expectFailure(sizelab({"data", "rotator", "--corners", "1,2 3,4 5"}), 2, "3 to 64 corners");
  expectFailure(sizelab({"data", "rotator", "--ram", "$4001"}), 2, "multiple of 256");
  expectFailure(sizelab({"data", "rotator", "--limit", "100", "-o", "big.asm"}), 1,
                "over the limit");
  EXPECT_THAT(folder.names(), ElementsAre("intro.asm", "wave.asm"));
}

}  // namespace
}  // namespace sizelab::cli
