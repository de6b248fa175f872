// size, check and trace.

#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

using testing::Not;

constexpr std::string_view measured = R"( org $8000
start: di
 ld hl,table
loop: ld a,(hl) ; </script><script>alert(1)</script> <!--
store: ld ($9000),a
 jr loop
 nop
table: db 7
 db 8,9
)";

/// Each finding of a kind as "SUBJECT@LINE".
Words findings(const nlohmann::json& answer, const std::string& kind) {
  Words found;
  for (const nlohmann::json& finding : answer["findings"]) {
    if (finding["kind"] != kind) continue;
    found.push_back(finding["subject"].get<std::string>() + "@" + finding["line"].dump());
  }
  return found;
}

TEST_F(Cli, SizeMeasuresCyclesAndFindsUnusedBytes) {
  folder.write("a.asm", measured);
  const nlohmann::json answer = ask({"size", "a.asm", "--frames", "10"});
  const nlohmann::json& lines = answer["lines"];
  EXPECT_EQ(lines[1]["runs"], 1);
  EXPECT_EQ(lines[1]["cycles"], 10);
  EXPECT_NEAR(lines[2]["runs"].get<int>(), 10 * 70908 / 32.0, 4);
  EXPECT_NEAR(lines[3]["cycles"].get<double>() / lines[3]["runs"].get<double>(), 13, 0.01);
  EXPECT_EQ(answer["unused"],
            R"([{"address": 32778, "size": 1}, {"address": 32780, "size": 2}])"_json);
  EXPECT_THAT(sizelab({"size", "a.asm", "--frames", "10"}).output,
              HasSubstr("3 bytes never executed or read: $800A, $800C-$800D"));
}

TEST_F(Cli, SizeChargesARomCallToItsLineAndSparesWhatAnticReads) {
  folder.write("a.asm", R"( org $2000
 lda #8
 jsr $EF9C
 mwa #list $230
 jmp *
 org $3000
list dta $70,$41,a(list)
)");
  const nlohmann::json answer = ask({"size", "a.asm", "--frames", "50"});
  EXPECT_GT(answer["lines"][1]["cycles"], 10000);
  EXPECT_EQ(answer["unused"].size(), 0);
}

TEST_F(Cli, SizeOfCodeThatCannotRunIsStillGiven) {
  folder.write("a.asm", " org 0\n ld a,(hl)\n");
  EXPECT_EQ(ask({"size", "a.asm"})["size"], 1);
}

TEST_F(Cli, ThePageHoldsTheSourceAsDataAndNeedsNothingElse) {
  folder.write("a.asm", measured);
  ask({"size", "a.asm", "--frames", "5", "--html", "a.html"});
  const std::string page = contents("a.html");
  const size_t start = page.find('{', page.find("application/json"));
  const std::string data = page.substr(start, page.find('<', start) - start);
  EXPECT_EQ(nlohmann::json::parse(data)["files"][0]["text"], measured);
  EXPECT_THAT(data, HasSubstr("\"picture\":\"iVBORw0KGgo"));
  EXPECT_THAT(page, Not(HasSubstr("http")));
  expectFailure(sizelab({"size", "a.asm", "--html", "a.asm"}), 1, "overwrite an input");
}

TEST_F(Cli, CheckFindsEachKindOfRelianceOnItsLine) {
  folder.write("a.asm", R"( org $8000
 ld a,b
 ld ($9000),a
 ld a,r
 call $0D6B
 ld a,($3D08)
 ld a,($5C78)
 ld ixl,1
 ld (patched+1),a
patched: ld c,0
 jr $
)");
  const nlohmann::json answer = ask({"check", "a.asm", "--frames", "20"});
  EXPECT_EQ(answer["registers"], R"(["B", "R"])"_json);
  EXPECT_EQ(answer["rom_calls"], R"([3435])"_json);
  EXPECT_EQ(answer["violations"].size(), 0);
  EXPECT_THAT(findings(answer, "rom-calls"), ElementsAre("$0D6B@5"));
  EXPECT_THAT(findings(answer, "rom-bytes"), ElementsAre("$3D08@6"));
  EXPECT_THAT(findings(answer, "unset-memory"), ElementsAre("$5C78@7"));
  EXPECT_THAT(findings(answer, "undocumented-opcodes"), ElementsAre("DD 2E 01@8"));
  EXPECT_THAT(findings(answer, "self-modification"), ElementsAre("$8016@9"));
}

TEST_F(Cli, CheckFollowsAnEntryRegisterThroughTheRom) {
  folder.write("a.asm", " org $8000\n call $0D6B\n ld ($9000),ix\n jr $\n");
  EXPECT_EQ(ask({"check", "a.asm", "--frames", "20"})["registers"], R"(["IXH", "IXL"])"_json);
}

TEST_F(Cli, CheckTellsWhereOtherModelsDiffer) {
  const nlohmann::json tone = ask({"check", "intro.asm", "--frames", "20"})["models"];
  EXPECT_EQ(tone[0]["machine"], "zx48");
  EXPECT_EQ(tone[0]["sound"]["verdict"], "different");
  EXPECT_EQ(tone[1]["sound"]["verdict"], "same");

  folder.write("a.asm", " org $8000\n di\nloop: inc a\n and 7\n out (254),a\n djnz $\n jr loop\n");
  EXPECT_EQ(ask({"check", "a.asm", "--frames", "20"})["models"][2]["picture"]["verdict"],
            "retimed");
  folder.write(
      "b.asm",
      " org $8000\n ld bc,$7FFD\n ld a,$15\n out (c),a\n ld hl,$D800\nloop: inc (hl)\n jr loop\n");
  EXPECT_EQ(ask({"check", "b.asm", "--frames", "20"})["models"][0]["picture"]["verdict"],
            "different");
  folder.write("b.asm", " org $2000\n lda $D014\n sta $2C8\n jmp *\n");
  EXPECT_EQ(ask({"check", "b.asm", "--frames", "20"})["models"][0]["picture"]["verdict"],
            "different");
}

TEST_F(Cli, TraceFiltersByFrameAndPlace) {
  folder.write("a.asm", measured);
  nlohmann::json answer = ask({"trace", "a.asm", "-n", "3"});
  EXPECT_EQ(answer["more"], true);
  EXPECT_EQ(answer["steps"][2]["registers"]["HL"], 0x800B);
  EXPECT_EQ(answer["steps"][2]["cycle"], 64 + 4 + 10);
  EXPECT_EQ(answer["steps"][2]["line"], 4);

  answer = ask({"trace", "a.asm", "--from", "7", "--at", "store", "-n", "4"});
  for (const nlohmann::json& step : answer["steps"]) {
    EXPECT_EQ(step["frame"], 7);
    EXPECT_THAT(step["line"].get<int>(), testing::AnyOf(5, 6));
  }
  EXPECT_EQ(answer["steps"].size(), 4);
  EXPECT_EQ(ask({"trace", "a.asm", "--at", "start+1", "--frames", "2"})["steps"].size(), 1);
}

TEST_F(Cli, TraceFindsTheLastWriterEvenThroughTheRom) {
  folder.write("a.asm", " org $8000\n ld ($5800),a\n call $0DAF\n ld ($5801),a\n jr $\n");
  EXPECT_THAT(sizelab({"trace", "a.asm", "--wrote", "0x5800", "--frames", "20"}).output,
              HasSubstr("ROM, from a.asm:3"));
  EXPECT_EQ(ask({"trace", "a.asm", "--wrote", "$5801", "--frames", "20"})["steps"][0]["line"], 4);
  EXPECT_EQ(ask({"trace", "a.asm", "--wrote", "$9999", "--frames", "20"})["steps"].size(), 0);
}

}  // namespace
}  // namespace sizelab::cli
