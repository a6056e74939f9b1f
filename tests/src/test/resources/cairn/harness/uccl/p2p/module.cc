#include <arpa/inet.h>
#include <nanobind/nanobind.h>

namespace nb = nanobind;

int engine_runtime();

struct Endpoint {};

// Four bytes of address, two of port, and the GPU's place on the bus after its length.
static nb::tuple parse_metadata(nb::bytes metadata) {
  const unsigned char* bytes = static_cast<const unsigned char*>(metadata.data());
  if (metadata.size() < 7 || metadata.size() != 7u + bytes[6]) throw nb::value_error("bad metadata");
  char address[INET_ADDRSTRLEN];
  inet_ntop(AF_INET, bytes, address, sizeof address);
  return nb::make_tuple(nb::str(address), bytes[4] << 8 | bytes[5],
                        nb::str(metadata.c_str() + 7, bytes[6]));
}

NB_MODULE(p2p, module) {
  module.def("runtime_version", engine_runtime);
  nb::class_<Endpoint>(module, "Endpoint").def_static("parse_metadata", parse_metadata);
}
