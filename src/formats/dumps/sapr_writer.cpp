#include "formats/dumps/sapr_writer.hpp"

namespace sizelab::dumps {

SaprWriter::SaprWriter(std::ostream& file, Tags tags) : file_(file) {
  file_ << "SAP\r\nAUTHOR \"<?>\"\r\nNAME \"<?>\"\r\nDATE \"<?>\"\r\nTYPE R\r\n";
  if (tags.stereo) file_ << "STEREO\r\n";
  // FASTPLAY, in scan lines, keeps the tempo in players that do not know the NTSC tag.
  if (tags.ntsc) file_ << "NTSC\r\nFASTPLAY 262\r\n";
  file_ << "\r\n";
}

}  // namespace sizelab::dumps
