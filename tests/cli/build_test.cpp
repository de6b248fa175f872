#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

TEST_F(Cli, BuildWritesEveryOutput) {
  const ProcessResult result =
      sizelab({"build", "intro.asm", "-o", "new/a.BIN", "-o", "a.tap", "--listing", "a.lst",
               "--symbols", "a.sym", "--limit", "32"});
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_EQ(result.output, "intro.asm: 20 bytes, 12 free of 32\n");
  EXPECT_THAT(contents("new/a.BIN"), testing::StartsWith("\x3E\x02\xD3\xFE"));
  EXPECT_THAT(contents("a.tap"), HasSubstr(contents("new/a.BIN")));
  EXPECT_THAT(contents("a.lst"), HasSubstr("jr loop"));
  EXPECT_THAT(contents("a.sym"), HasSubstr("loop"));
}

TEST_F(Cli, BuildTakesDefinesAndIncludeFolders) {
  folder.write("lib/part.inc", " db ONE,TWO\n");
  folder.write("a.asm", " org $8000\n include \"part.inc\"\n");
  EXPECT_EQ(ask({"build", "-DONE", "-D", "TWO=66", "-I", "lib", "a.asm", "-o", "a.bin"})["size"],
            2);
  EXPECT_EQ(contents("a.bin"), "\x01\x42");
}

TEST_F(Cli, BuildOverTheLimitFailsAndTheOptionBeatsTheComment) {
  folder.write("a.asm", "; sizelab: limit 19\n" + std::string(intro));
  expectFailure(sizelab({"build", "a.asm", "-o", "a.bin"}), 1, "1 over the limit of 19");
  EXPECT_FALSE(exists(folder / "a.bin"));
  EXPECT_EQ(ask({"build", "intro.asm", "--limit", "19"}, 1)["size"], 20);
  EXPECT_EQ(ask({"build", "a.asm", "--limit", "20"})["limit"], 20);
}

TEST_F(Cli, AFailedBuildLeavesOutputsUntouched) {
  folder.write("a.tap", "old");
  folder.write("wrong.asm", " org $8000\n jr nowhere\n");
  expectFailure(sizelab({"build", "wrong.asm", "-o", "a.tap"}), 1, "wrong.asm:2:");
  expectFailure(sizelab({"build", "intro.asm", "-o", "a.tap", "-o", "a.xex"}), 1, "error");
  EXPECT_EQ(contents("a.tap"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a.tap", "intro.asm", "wrong.asm"));
}

TEST_F(Cli, BuildNeverOverwritesAnInput) {
  folder.write("data.bin", "data");
  folder.write("a.asm", " org $8000\n nop\n incbin \"data.bin\"\n");
  expectFailure(sizelab({"build", "a.asm", "-o", "data.bin"}), 1, "overwrite an input");
  expectFailure(sizelab({"build", "a.asm", "--listing", "./a.asm"}), 1, "overwrite an input");
  EXPECT_EQ(contents("data.bin"), "data");
}

TEST_F(Cli, SizeShowsLinesLabelsAndParts) {
  folder.write("a.asm",
               " org $8000\n; sizelab: part code 8\nstart: jr start ; \xE9\x1B\ndata: db 1,2\n");
  EXPECT_EQ(sizelab({"size", "a.asm", "--limit", "32", "--frames", "0"}).output,
            "Bytes  Address   Line  a.asm\n"
            "    2  $8000        3  start: jr start ; \xE9?\n"
            "    2  $8002        4  data: db 1,2\n"
            "\n"
            "Bytes  Address   Share                            Label\n"
            "    2  $8000     50.0%  ############              start\n"
            "    2  $8002     50.0%  ############              data\n"
            "\n"
            "Bytes   Share                                     Part\n"
            "    4  100.0%  ########################           code, 4 free of 8\n"
            "\n"
            "Total: 4 bytes, 28 free of 32\n");
  nlohmann::json answer = ask({"size", "a.asm", "--limit", "3", "--frames", "0"}, 1);
  EXPECT_EQ(answer["size"], 4);
  EXPECT_EQ(answer["parts"], R"([{"name": "code", "size": 4, "budget": 8}])"_json);
  EXPECT_EQ(answer["lines"][1], R"({"file": "a.asm", "line": 4, "address": 32770, "size": 2,
                                    "text": "data: db 1,2"})"_json);
}

TEST_F(Cli, SizeReadsBuiltFilesAndAddressesInAnyNotation) {
  ask({"build", "intro.asm", "-o", "a.tap", "-o", "a.bin"});
  EXPECT_EQ(ask({"size", "a.tap"})["size"], 20);
  for (const std::string origin : {"$c000", "#C000", "0xC000", "49152"}) {
    EXPECT_EQ(
        ask({"size", "a.bin", "--machine", "zx48", "--org", origin})["segments"][0]["address"],
        0xC000);
  }
}

}  // namespace
}  // namespace sizelab::cli
