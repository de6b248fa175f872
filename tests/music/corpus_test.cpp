// Real tunes, against the best that other tools make of them.

#include <gmock/gmock.h>

#include <regex>
#include <sstream>

#include "formats/dumps/readers.hpp"
#include "music/budget.hpp"
#include "music/voice.hpp"
#include "testing/folders.hpp"

namespace sizelab::music {
namespace {

struct Entry {
  std::string file;
  int peerTotal = 0;
  std::string remarks;
  dumps::Dump dump;

  Tune tune() {
    retuneForSpectrum(dump);
    return makeTune(dump, findLoop(dump));
  }
};

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  }

  std::vector<Entry> entriesIn(std::string_view part) const {
    std::vector<Entry> entries;
    for (const std::string& line : test::readLines(folder / "index.tsv")) {
      if (!line.starts_with(part)) continue;
      std::vector<std::string> cells;
      std::istringstream stream(line);
      for (std::string cell; std::getline(stream, cell, '\t');) {
        cells.push_back(cell);
      }
      const Path path = folder / cells[0];
      auto dump = std::get<dumps::Dump>(dumps::readMusic(readFile(path), extensionOf(path)));
      EXPECT_EQ(dump.frames.size(), std::stoi(cells[2])) << path;
      entries.push_back({cells[0], std::atoi(cells[3].c_str()), cells.back(), std::move(dump)});
    }
    EXPECT_FALSE(entries.empty());
    return entries;
  }

  const Path folder = test::sharedData("music");
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

TEST_F(Corpus, OnlyDigidrumsAreLeftOut) {
  for (const Entry& entry : entriesIn("format/")) {
    EXPECT_EQ(entry.dump.omissions.size(), entry.file == "format/digidrums.ym" ? 1 : 0);
  }
}

TEST_F(Corpus, LoopsAreThoseOfTheIndex) {
  const std::regex pattern(R"(silence=(\d+) intro=(\d+) loop=(\d+))");
  for (Entry& entry : entriesIn("full/")) {
    std::smatch match;
    ASSERT_TRUE(std::regex_search(entry.remarks, match, pattern));
    entry.dump.loopStart.reset();
    const Loop loop = findLoop(entry.dump);
    EXPECT_EQ(loop.first, std::stoi(match[1])) << entry.file;
    EXPECT_EQ(loop.start - loop.first, std::stoi(match[2])) << entry.file;
    EXPECT_EQ(loop.evidence == Loop::Evidence::None ? 0 : loop.frames, std::stoi(match[3]))
        << entry.file;
  }
}

TEST_F(Corpus, ExcerptsBeatEveryPeer) {
  std::map<Chip, std::vector<double>> ratios;
  for (Entry& entry : entriesIn("excerpt/")) {
    const double total = convert(entry.tune(), {}).total();
    EXPECT_LE(total, entry.peerTotal) << entry.file;
    ratios[entry.dump.chip].push_back(total / entry.peerTotal);
  }
  EXPECT_LE(median(ratios[Chip::Ay]), 0.80);
  EXPECT_LE(median(ratios[Chip::Pokey]), 0.80);
}

TEST_F(Corpus, FullTunesBeatThePeersIn20K) {
  double total = 0;
  double peerTotal = 0;
  std::vector<double> ratios;
  for (Entry& entry : entriesIn("full/")) {
    const Conversion conversion = convert(entry.tune(), {});
    EXPECT_LE(conversion.ramSize(), 20 * 1024);
    total += conversion.total();
    peerTotal += entry.peerTotal;
    ratios.push_back(1.0 * conversion.total() / entry.peerTotal);
  }
  EXPECT_LE(total / peerTotal, 0.65);
  EXPECT_LE(median(ratios), 0.90);
}

TEST_F(Corpus, ExcerptsKeepTheirLoudestChannelIn192Bytes) {
  for (Entry& entry : entriesIn("excerpt/")) {
    SCOPED_TRACE(entry.file);
    const Tune tune = entry.tune();
    const Conversion conversion = reduceTo(192, tune, {}).conversion;
    EXPECT_LE(conversion.total(), 192);
    const std::vector<Registers>& played = conversion.playback.frames;
    ASSERT_EQ(played.size(), tune.size());

    const int channel =
        std::ranges::max(tune.channels(), {}, [&](int each) { return loudness(tune, each); });
    const auto voice = [&](const std::vector<Registers>& frames, int frame) {
      return frame < 0 ? Voice{} : voiceOf(tune.chip, frames[frame], channel);
    };
    int onsets = 0;
    int kept = 0;
    for (int frame = 0; frame < tune.size(); ++frame) {
      const Voice wanted = voice(tune.frames, frame);
      const Voice got = voice(played, frame);
      if (wanted.period > 0) {
        EXPECT_LT(centsBetween(wanted.period, got.period), 50);
      }
      if (!startsNote(voice(tune.frames, frame - 1), wanted)) continue;
      ++onsets;
      kept += startsNote(voice(played, frame - 1), got) ? 1 : 0;
    }
    EXPECT_GE(kept, 0.9 * onsets);
  }
}

}  // namespace
}  // namespace sizelab::music
