#include "release/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <clocale>
#include <cstring>
#include <ctime>
#include <fstream>
#include <memory>
#include <set>

#include "support/deferred.hpp"
#include "support/interruption.hpp"
#include "support/text.hpp"

namespace sizelab::release {

// NOLINTBEGIN(readability-identifier-naming): the names are libarchive's.
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_free);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_new);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_set_mode);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_set_mtime);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_set_pathname);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_entry_set_size);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_errno);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_error_string);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_close);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_data);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_free);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_header);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_new);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_open_filename);
SIZELAB_DEFER(LIBARCHIVE_FILE, archive_write_set_format_zip);
// NOLINTEND(readability-identifier-naming)

void writeZip(const PendingFile& zip, const std::vector<Member>& members) {
  // libarchive marks names as UTF-8 only in such a locale.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= 0 || status == ARCHIVE_WARN) return;
    const int cause = archive_errno(writer.get());
    zip.fail(cause > 0 ? std::strerror(cause) : archive_error_string(writer.get()));
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_open_filename(writer.get(), zip.path().c_str()));
  std::set<std::string> names;
  for (const auto& [name, file, contents] : members) {
    if (!names.insert(lowerCase(name)).second) {
      zip.fail(fmt::format("it would hold `{}` twice", name));
    }
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), file.empty() ? contents.size() : file_size(file));
    check(archive_write_header(writer.get(), entry.get()));
    if (!contents.empty())
      check(archive_write_data(writer.get(), contents.data(), contents.size()));
    std::string piece(size_t{1} << 16, 0);
    for (std::ifstream stream(file, std::ios::binary); stream;) {
      stopIfInterrupted();
      stream.read(piece.data(), std::ssize(piece));
      if (stream.gcount() > 0)
        check(archive_write_data(writer.get(), piece.data(), stream.gcount()));
    }
  }
  check(archive_write_close(writer.get()));
}

}  // namespace sizelab::release
