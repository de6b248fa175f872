/// How output becomes a Program's segments, entry point and source map.

#include <numeric>

#include "assembling.hpp"

namespace sizelab::test {
namespace {

Program spectrumProgram(std::string_view text) {
  const Assembly assembly = assembledAs(Dialect::Sjasmplus, text);
  EXPECT_EQ(messagesOf(assembly), "");
  return assembly.program;
}

int placedBytes(const Program& program) {
  const auto& placements = program.source.placements;
  return std::accumulate(placements.begin(), placements.end(), 0,
                         [](int sum, const Placement& each) { return sum + each.size; });
}

std::string textAt(const Program& program, const SourcePlace& place) {
  return program.source.files[place.file].text.substr(place.offset, place.length);
}

TEST(SpectrumLayout, IsOneBlockFromTheLowestByteToTheHighest) {
  const std::string_view source =
      " db 1,2,3\n org $8001\n db 9\n org $7ffe\n db 7\n org $8004\n ret\n ds 1";
  EXPECT_EQ(sjasmplus(source), "7ffe: 07 00 01 09 03 00 c9 00");
  const Program program = spectrumProgram(source);
  EXPECT_EQ(placedBytes(program), program.size());
  EXPECT_EQ(program.locate(0x8001).line, 4);
  EXPECT_EQ(program.locate(0x8002).line, 2);
  EXPECT_EQ(program.locate(0x8003).lineText, " org $8004");
}

TEST(SpectrumLayout, LeavesOutVariablesAndSparesBasic) {
  EXPECT_EQ(sjasmplus(" ret\n org $c000\nbuffer ds 100"), "c9");
  EXPECT_EQ(sjasmplus(" ret\n org $5800\n db 7"), "5800: 07 | 8000: c9");
}

TEST(SpectrumLayout, ShipsWhatTheSourceSaves) {
  EXPECT_EQ(sjasmplus(" db 1,2,3,4\n savebin \"a\",$8001,2"), "8001: 02 03");
  EXPECT_EQ(sjasmplus(" db 1\n savetap \"a\",CODE,\"a\",$8000,2"), "01 00");
  EXPECT_EQ(sjasmplus(" db 1\n output a.bin\n db 2\n outend\n db 3"), "8001: 02");
  EXPECT_EQ(sjasmplus(" output a.bin\n size 3\n db 2"), "02 00 00");
}

TEST(SpectrumLayout, IgnoresATableSavedBesideASnapshot) {
  EXPECT_EQ(sjasmplus(" ret\n db 1\n savebin \"a\",$8001,1\n savesna \"b\",$8000"), "c9 01");
}

TEST(SpectrumLayout, FindsTheEntryPoint) {
  EXPECT_EQ(spectrumProgram(" db 1\n nop").entry, 0x8000);
  EXPECT_EQ(spectrumProgram(" db 1\n org $9000\n nop").entry, 0x9000);
  EXPECT_EQ(spectrumProgram(" nop\ngo nop\n end go").entry, 0x8001);
  EXPECT_EQ(spectrumProgram(" nop\ngo nop\n savesna \"a\",go").entry, 0x8001);
  EXPECT_EQ(spectrumProgram(" nop\ngo nop\n savetap \"a\",go").entry, 0x8001);
}

TEST(SpectrumLayout, TakesOnlyTheEntryPointFromABasicLoader) {
  for (const std::string_view number : {"'0',$0e,0,0,1,$80,0", "$b0,'\"32769\"'"}) {
    const Program program = spectrumProgram(
        fmt::format(" nop\n ret\n org $5c00\nbasic db $f9,$c0,{},13\n"
                    " savetap \"a\",BASIC,\"a\",basic,$-basic\n savetap \"a\",CODE,\"a\",$8000,2",
                    number));
    EXPECT_EQ(program.size(), 2);
    EXPECT_EQ(program.entry, 0x8001);
  }
}

TEST(SpectrumLayout, KeepsBanksApart) {
  const std::string_view source =
      " device zxspectrum128\n db $$far\n page 3\n org $c001\nfar db 1\n page 2\n org $c001\n db 2";
  EXPECT_EQ(sjasmplus(source), "03 02 | bank 3 c001: 01");
  EXPECT_FALSE(spectrumProgram(source).model);
  EXPECT_THAT(sjasmplus(" page 8"), HasSubstr("a page of RAM is 0..7, but this is 8"));
}

TEST(AtariLayout, StartsAtRunOrElseAtTheFirstSegment) {
  EXPECT_EQ(assembledAs(Dialect::Mads, " nop\ngo nop").program.entry, 0x2000);
  const Program program = assembledAs(Dialect::Mads, " nop\ngo nop\n run go").program;
  EXPECT_EQ(program.entry, 0x2001);
  EXPECT_EQ(program.size(), 14);
}

TEST(AtariLayout, RepeatsTheMarkerOnRequest) {
  EXPECT_TRUE(assembledAs(Dialect::Xasm, " nop\n org f:*\n nop").program.segments.at(1).marked);
}

TEST(AtariLayout, NeedsAnOrigin) {
  EXPECT_THAT(segmentsOf(assembled(" lda #1")), HasSubstr("there is no address for this yet"));
}

TEST(AtariLayout, CanGoWithoutHeaders) {
  const Assembly assembly = assembledAs(Dialect::Mads, " opt h-\n nop\n org $3000\n rts");
  EXPECT_EQ(segmentsOf(assembly), "2000: ea | 3000: 60");
  EXPECT_FALSE(assembly.program.hasHeaders);
}

TEST(AtariLayout, AdoptsHeadersThatTheSourceWrites) {
  const Assembly assembly = assembled(
      " opt h-\n dta a($ffff,go,last)\n org $80\ngo nop\nlast rts\n dta a($2e0,$2e1,last)");
  EXPECT_EQ(segmentsOf(assembly), "0080: ea 60 | 02e0: 81 00");
  EXPECT_TRUE(assembly.program.hasHeaders);
  EXPECT_EQ(assembly.program.entry, 0x81);
  EXPECT_EQ(assembly.program.locate(0x81).line, 5);
  EXPECT_EQ(placedBytes(assembly.program), 4);
}

TEST(SourceMap, TellsTheStatementBehindEachByte) {
  const Program program = spectrumProgram(
      " macro put n\nin_n db n\n endm\none: ld a,1 : ret ; two\n put 7\n disp $4000\n ds 2");
  const std::vector<Placement>& placements = program.source.placements;
  ASSERT_EQ(placements.size(), 4U);
  EXPECT_EQ(textAt(program, placements[0].place), "ld a,1");
  EXPECT_EQ(textAt(program, placements[1].place), "ret");
  EXPECT_EQ(placements[1].kind, Placement::Kind::Instruction);
  EXPECT_FALSE(placements[1].call);
  EXPECT_EQ(placements[2].kind, Placement::Kind::Data);
  EXPECT_EQ(placements[2].place.line, 3);
  EXPECT_EQ(textAt(program, placements[2].call.value()), "put 7");
  EXPECT_EQ(placements[3].kind, Placement::Kind::Padding);
  EXPECT_EQ(placements[3].address, 0x8004);
  EXPECT_EQ(placements[3].runAddress, 0x4000);
}

TEST(SourceMap, ListsSymbolsInOrder) {
  const Program program = spectrumProgram("one jr 1f\n.two\n1 nop\nthree equ -3");
  EXPECT_TRUE(program.source.symbolNamed("one.two")->isLabel);
  EXPECT_FALSE(program.source.symbolNamed("three")->isLabel);
  EXPECT_EQ(assembler::symbolFile(program), "one equ $8000\none.two equ $8002\nthree equ -$0003\n");
}

TEST(SourceMap, GivesASymbolFileThatEachDialectReads) {
  for (const Dialect dialect : {Dialect::Sjasmplus, Dialect::Pasmo, Dialect::Mads, Dialect::Xasm}) {
    const std::string symbols =
        assembler::symbolFile(assembledAs(dialect, "one nop\ntwo equ -2").program);
    EXPECT_EQ(assembler::symbolFile(assembledAs(dialect, symbols).program), symbols);
  }
}

TEST(SourceMap, GivesAListing) {
  EXPECT_EQ(assembler::listing(spectrumProgram("go ld a,1 ; one\r\n\n db 1,2,3,4,5\n ds 9")),
            "    1                    org $8000\n"
            "    2 8000  3E 01       go ld a,1 ; one\n"
            "    3\n"
            "    4 8002  01 02 03 04  db 1,2,3,4,5\n"
            "      8006  05\n"
            "    5 8007  00 x 9       ds 9\n");
}

}  // namespace
}  // namespace sizelab::test
