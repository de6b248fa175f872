#include "fixture.hpp"

namespace sizelab::cli {
namespace {

class PackCommand : public Cli {
 protected:
  PackCommand() {
    folder.write("big.asm", std::string(intro) + " dup 100\n db \"sizelab\"\n edup\n");
    folder.write("big.asx", " org $2000\n lda #$34\n sta 712\n jmp *\n:100 dta c'sizelab'\n");
  }
};

TEST_F(PackCommand, WritesASmallerProgramThatShowsTheSame) {
  for (const auto& [source, target] :
       {std::pair("big.asm", "small.tap"), {"big.asx", "small.xex"}}) {
    const nlohmann::json answer = ask({"pack", source, "-o", target});
    EXPECT_EQ(answer["before"], ask({"size", source})["size"]);
    EXPECT_EQ(answer["after"], ask({"size", target})["size"]);
    EXPECT_LT(answer["after"], 130);
    EXPECT_NE(answer["scheme"], "unpacked");
    ask({"render", source, "--frames", "20", "-o", "before.png"});
    ask({"render", target, "--frames", "20", "-o", "after.png"});
    EXPECT_EQ(contents("before.png"), contents("after.png"));
  }
}

TEST_F(PackCommand, SaysWhenUnpackedIsSmallestAndWritesThat) {
  const ProcessResult result = sizelab({"pack", "intro.asm", "-o", "intro.bin"});
  EXPECT_THAT(result.output, HasSubstr("gamma-reuse"));
  EXPECT_THAT(result.output, HasSubstr("Unpacked is smallest: 20 bytes"));
  EXPECT_EQ(contents("intro.bin").size(), 20);
}

TEST_F(PackCommand, TheLimitIsForThePackedSize) {
  ask({"pack", "big.asm", "--limit", "128"});
  expectFailure(sizelab({"pack", "big.asm", "--limit", "32", "-o", "over.tap"}), 1, "limit");
  EXPECT_FALSE(std::filesystem::exists(folder / "over.tap"));
}

TEST_F(PackCommand, SizeGivesEachLinesPackedBits) {
  const nlohmann::json packed = ask({"pack", "big.asm"});
  const nlohmann::json sizes =
      ask({"size", "big.asm", "--packed", "--limit", "128", "--frames", "2", "--html", "big.html"});
  EXPECT_EQ(sizes["packed_size"], packed["after"]);
  EXPECT_NEAR(sizes["lines"].front()["bits"], 17, 1);
  EXPECT_EQ(sizes["lines"].back()["size"], 700);
  EXPECT_LT(sizes["lines"].back()["bits"], 160);
  EXPECT_THAT(contents("big.html"), HasSubstr("\"bits\":"));
  EXPECT_THAT(sizelab({"size", "big.asm", "--packed", "--frames", "0"}).output,
              HasSubstr("Total: 720 bytes; packed, "));
}

TEST_F(PackCommand, RefusesWhatItCannotPack) {
  ask({"build", "big.asm", "-o", "big.szx", "-o", "big.tap"});
  expectFailure(sizelab({"pack", "big.szx"}), 1, "does not say which bytes are the program");
  expectFailure(sizelab({"pack", "big.tap", "-o", "big.tap"}), 1, "input");
  folder.write("empty.asm", " org $8000\n");
  expectFailure(sizelab({"pack", "empty.asm", "-o", "empty.tap"}), 1, "no bytes");
}

}  // namespace
}  // namespace sizelab::cli
