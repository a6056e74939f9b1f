package cairn.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cairn.fetch.Checksums;
import cairn.process.Programs;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A conda channel in the user's folder {@code www/channel}, of packages that hold one library. */
public final class ToyChannel {
  /** The functions of the real libraries that the recipes' smoke checks call. */
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "rocm-comgr", "int amd_comgr_get_isa_count(long *count) { *count = 1; return 0; }",
          "rocr-runtime",
              "int hsa_status_string(int code, char **text) { *text = \"HSA_STATUS_SUCCESS\"; return 0; }",
          "hip-runtime-amd", "const char *hipGetErrorName(int code) { return \"hipSuccess\"; }");

  private final Sandbox user;
  private String linkerFlags = "";
  private int build;
  private final ObjectNode index = JsonNodeFactory.instance.objectNode();

  /** Skips the test unless the machine has a client, and is of the channel's platform. */
  public ToyChannel(Sandbox user) {
    assumeTrue(
        Programs.find("micromamba", System.getenv()).isPresent()
            && System.getProperty("os.arch").equals("amd64"),
        "skipped: this needs micromamba on x86-64");
    this.user = user;
    index.putObject("info").put("subdir", "linux-64");
    user.write("www/channel/noarch/repodata.json", "{}");
  }

  /** Stand-ins for the HIP runtime of ROCm 6.3.3, whose parts share one package. */
  public ToyChannel withHip() throws IOException {
    add("shared", "1", "libshared.so.1");
    add("rocm-comgr", "6.3.3", "libamd_comgr.so.2", "shared");
    user.write("rocr-runtime-6.3.3-0/include/hsa/hsa.h", "");
    add("rocr-runtime", "6.3.3", "libhsa-runtime64.so.1", "shared");
    return add("hip-runtime-amd", "6.3.3", "libamdhip64.so.6", "rocm-comgr", "rocr-runtime");
  }

  /** For the libraries that are added from now on. */
  public void linking(String flags) {
    linkerFlags = flags;
  }

  /** Gives the packages that are added from now on the next build number. */
  public ToyChannel rebuilding() {
    build++;
    return this;
  }

  public ToyChannel add(String name, String version, String library, String... depends)
      throws IOException {
    String id = name + "-" + version + "-" + build;
    ObjectNode record = index.withObject("/packages").putObject(id + ".tar.bz2");
    record.put("name", name).put("version", version).put("subdir", "linux-64");
    record.put("build", "" + build).put("build_number", build);
    List.of(depends).forEach(record.putArray("depends")::add);
    user.write(id + "/info/index.json", record.toString());
    user.shell(
            """
            mkdir -p www/channel/linux-64 %1$s/lib; cd %1$s
            echo '%4$s' | gcc -shared -fPIC -x c - -o lib/%2$s %3$s
            files=$(find * -type f ! -path 'info/*'); echo "$files" > info/files
            paths=$(for file in $files; do
              printf '{"_path": "%%s", "path_type": "hardlink", "sha256": "%%s", "size_in_bytes": %%s}\\n' \\
                $file $(sha256sum < $file | cut -c-64) $(stat -c %%s $file)
            done | paste -sd,)
            echo '{"paths_version": 1, "paths": ['$paths']}' > info/paths.json
            tar -cjf ../www/channel/linux-64/%1$s.tar.bz2 info/* $files; cd ..; rm -r %1$s
            """
                .formatted(id, library, linkerFlags, FUNCTIONS.getOrDefault(name, "int unused;")))
        .succeeds();
    Path archive = user.root().resolve("www/channel/linux-64/" + id + ".tar.bz2");
    record.put("size", Files.size(archive)).put("sha256", Checksums.of(archive));
    user.write("www/channel/linux-64/repodata.json", index.toString());
    return this;
  }

  /** Of all its packages, in bytes. */
  public long size() {
    return index.findValues("size").stream().mapToLong(size -> size.asLong()).sum();
  }
}
