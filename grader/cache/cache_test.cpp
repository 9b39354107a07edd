#include "grader/cache/cache.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <future>
#include <vector>

#include "grader/cache/eviction.hpp"
#include "grader/cache/stamps.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

class CacheTest : public testing::Test {
 protected:
  void SetUp() override { ::setenv("GRADER_CACHE_SIZE", "1M", 1); }
  void TearDown() override { ::unsetenv("GRADER_CACHE_SIZE"); }

  static std::string key(int number) { return "test-" + sha256(std::to_string(number)); }
  static std::string bytes(int number) {
    return std::to_string(number) + std::string(100'000, '.');
  }

  Cache::Entry get(const Cache& cache, int number) {
    return cache.entry(key(number), [&](const fs::path& entry) {
      ++fills_;
      write_executable(entry / "inner/program", bytes(number));
    });
  }

  static std::string read(const Cache::Entry& entry) { return read_file(*entry / "inner/program"); }
  fs::path stored(int number) const { return folder_ / key(number); }
  const fs::path& folder() const { return folder_.path(); }
  int fills() const { return fills_; }

  static void age(const fs::path& path, std::chrono::hours hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - hours);
  }

 private:
  TempDir folder_;
  std::atomic<int> fills_ = 0;
};

TEST_F(CacheTest, MakesAnEntryOnceForAllGraders) {
  for (int grader = 0; grader < 2; ++grader) {
    const Cache cache(folder());
    EXPECT_EQ(read(get(cache, 1)), bytes(1));
  }
  EXPECT_EQ(fills(), 1);
  EXPECT_EQ(list_folder(folder()), std::vector{stored(1)});
}

TEST_F(CacheTest, MakesADamagedEntryAgain) {
  const Cache cache(folder());
  const fs::path program = stored(1) / "inner/program";
  const std::vector<std::function<void()>> damages = {
      [&] { fs::resize_file(program, 10); },
      [&] { write_file(program, bytes(2)); },
      [&] { fs::remove(program); },
      [&] { fs::rename(program, stored(1) / "program"); },
      [&] { fs::permissions(program, fs::perms::owner_read); },
      [&] { write_file(stored(1) / "stranger", ""); },
      [&] { write_file(stored(1) / "checksum", ""); },
      [&] { fs::remove(stored(1) / "checksum"); },
      [&] { fs::remove_all(stored(1)), write_file(stored(1), "a file in its place"); },
      [&] {
        fs::remove_all(stored(1)), fs::copy(stored(2), stored(1), fs::copy_options::recursive);
      }};
  get(cache, 1);
  get(cache, 2);
  for (const auto& damage : damages) {
    const int before = fills();
    damage();
    EXPECT_EQ(read(get(cache, 1)), bytes(1));
    EXPECT_EQ(read(get(cache, 1)), bytes(1));
    EXPECT_EQ(fills(), before + 1);
  }
}

TEST_F(CacheTest, KeepsNothingOfAFillThatFails) {
  const Cache cache(folder());
  EXPECT_THROW(cache.entry(key(1), [](const fs::path&) { throw Fault("the disk is full"); }),
               Fault);
  EXPECT_FALSE(fs::exists(stored(1)));
}

TEST_F(CacheTest, StaysWithinItsSizeByEvictingWhatWasUsedLongestAgo) {
  const Cache cache(folder());
  for (int number = 0; number < 30; ++number) {
    get(cache, number);
    age(stored(number), 100h - std::chrono::hours(number));
    get(cache, 0);
    EXPECT_LE(bytes_in(folder()), 1U << 20);
  }
  EXPECT_EQ(fills(), 30);
  EXPECT_TRUE(fs::exists(stored(29)));
  EXPECT_FALSE(fs::exists(stored(1)));
}

TEST_F(CacheTest, AnEntryInUseOutlivesItsEviction) {
  const Cache cache(folder());
  const Cache::Entry entry = get(cache, 1);
  const TempDir bin(folder());
  evict(folder(), 0, bin.path());
  EXPECT_FALSE(fs::exists(stored(1)));
  EXPECT_EQ(read(entry), bytes(1));
}

TEST_F(CacheTest, EvictsOnlyItsOwnAndWhatACrashLeft) {
  const std::string in_use(in_use_prefix);
  for (const std::string& name :
       std::vector<std::string>{"thesis", "build-1", in_use + "old", in_use + "new"}) {
    write_file(folder() / name / "file", "text");
    age(folder() / name, name.ends_with("new") ? 24h : 1000h);
  }
  const TempDir bin;
  evict(folder(), 0, bin.path());
  EXPECT_EQ(list_folder(folder()),
            (std::vector{folder() / "build-1", folder() / (in_use + "new"), folder() / "thesis"}));
}

TEST_F(CacheTest, GradersThatEvictEachOthersEntriesAllGetWholeOnes) {
  std::vector<std::future<void>> graders;
  for (int stride = 1; stride <= 4; ++stride) {
    graders.push_back(std::async(std::launch::async, [&, stride] {
      const Cache cache(folder());
      for (int turn = 0; turn < 100; ++turn) {
        const int number = turn * stride % 13;
        EXPECT_TRUE(read(get(cache, number)) == bytes(number));
      }
    }));
  }
  for (auto& grader : graders) {
    grader.get();
  }
}

TEST(CacheSize, IsReadAsPeopleWriteIt) {
  EXPECT_EQ(cache_size(""), 5ULL << 30);
  EXPECT_EQ(cache_size("0"), 0U);
  EXPECT_EQ(cache_size("500M"), 500U << 20);
  EXPECT_EQ(cache_size(" 1.5 gb\r"), 3U << 29);
  EXPECT_EQ(cache_size("2TiB"), 2ULL << 40);
  for (const char* wrong :
       {"500", "G", "-1G", "1,5G", "big", "nanG", "infG", "1e3M", "9999999999T"}) {
    EXPECT_THROW(cache_size(wrong), InputError) << wrong;
  }
}

TEST(Stamps, ChangeWhenALibraryIsInstalledUpgradedOrRemoved) {
  const TempDir include;
  const std::string empty = stamp_folder(include.path());
  write_file(include / "library/all.hpp", "1");
  const std::string installed = stamp_folder(include.path());
  EXPECT_NE(installed, empty);

  fs::last_write_time(include / "library", fs::file_time_type::clock::now() - 1h);
  EXPECT_EQ(stamp_folder(include.path()), installed);  // A folder's time differs between machines.

  fs::last_write_time(include / "library/all.hpp", fs::file_time_type::clock::now() - 1h);
  EXPECT_NE(stamp_folder(include.path()), installed);

  fs::remove_all(include / "library");
  EXPECT_EQ(stamp_folder(include.path()), empty);
}

}  // namespace
}  // namespace grader
