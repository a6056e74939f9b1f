#!/bin/bash
# Makes AMD's apt and RPM repositories of ROCm 6.3.3 in ./www, and their signing keys in ./keys.
# $1 is a conda environment that holds the real runtime. The compiler, HIP's headers and rocminfo
# are Debian's. rocm-core, rocprofiler-register, rocm-smi-lib and RCCL are stand-ins.
set -euo pipefail
umask 022
conda=$1 work=$PWD/work www=$PWD/www keys=$PWD/keys
release=6.3.3
# shellcheck disable=SC2016 # The loader fills it in.
run_path='$ORIGIN:$ORIGIN/../lib'
mkdir -p "$work" "$www" "$keys"
GNUPGHOME=$(mktemp -d /tmp/gnupg.XXXXXX)
export GNUPGHOME
trap 'gpgconf --kill all; rm -rf "$GNUPGHOME" "$work"' EXIT

# Starts a package, and enters its prefix.
package() {
  mkdir -p "$work/trees/$1/opt/rocm-$release"
  cd "$work/trees/$1/opt/rocm-$release"
}

from_conda() {
  local here=$PWD
  # shellcheck disable=SC2048,SC2086 # The arguments are patterns.
  (cd "$conda" && cp -a --parents $* "$here")
}

# AMD's libraries work beside the system's libstdc++, and conda's need a newer one. So they get
# theirs under another name, in a folder of the package's own with whatever else only conda has.
bundle() {
  local folder=$1 file
  shift
  mkdir "lib/$folder"
  for file; do cp -L "$conda/lib/$file" "lib/$folder"; done
  strip -o "lib/$folder/libstdc++-conda.so.6" "$conda/lib/libstdc++.so.6"
  patchelf --set-soname libstdc++-conda.so.6 "lib/$folder/libstdc++-conda.so.6"
  find lib -type f -name '*.so*' | while read -r file; do
    patchelf --replace-needed libstdc++.so.6 libstdc++-conda.so.6 "$file"
  done
  find lib -maxdepth 1 -type f -name '*.so*' -exec patchelf --set-rpath "$run_path:\$ORIGIN/$folder" {} \;
}

# stand_in NAME VERSION SOURCE [LINKER ARGUMENT...]
stand_in() {
  local name=$1 version=$2 source=$3
  shift 3
  mkdir -p lib
  gcc -shared -fPIC -x c - -x none -o "lib/$name.so.$version" "-Wl,-soname,$name.so.${version%%.*}" \
    "-Wl,-rpath,$run_path" -Wl,--no-as-needed "$@" <<<"$source"
  ln -s "$name.so.$version" "lib/$name.so.${version%%.*}"
  ln -s "$name.so.${version%%.*}" "lib/$name.so"
}

fill_packages() {
  package comgr
  from_conda 'lib/libamd_comgr.so*' include/amd_comgr lib/cmake/amd_comgr
  # shellcheck disable=SC2046 # One word for each library.
  bundle comgr $(ldd "$conda/lib/libamd_comgr.so" | awk '/lib(LLVM|xml2|iconv|icu)/ { print $1 }')

  package hsa-rocr
  from_conda 'lib/libhsa-runtime64.so*'
  bundle hsa-rocr
  package hsa-rocr-dev
  from_conda include/hsa lib/cmake/hsa-runtime64

  package hip-runtime-amd
  from_conda 'lib/libamdhip64.so*' 'lib/libhiprtc*.so*' lib/.hipInfo 'lib/cmake/hip*'
  bundle hip-runtime-amd
  package hip-dev
  mkdir include
  cp -rL /usr/include/hip include
  sed -i -E 's/(_MAJOR) [0-9]+/\1 6/; s/(_MINOR) [0-9]+/\1 3/; s/(_PATCH) [0-9]+/\1 42134/' include/hip/hip_version.h

  package hipcc
  install -D -t bin /usr/bin/hipcc /usr/bin/hipconfig
  package rocminfo
  install -D -t bin /usr/bin/rocminfo
  patchelf --set-rpath "$run_path" bin/rocminfo
  package rocm-device-libs
  install -D -m644 -t lib/llvm/lib/clang/18/lib/amdgcn/bitcode /usr/lib/x86_64-linux-gnu/amdgcn/bitcode/ocml.bc
  ln -s lib/llvm/lib/clang/18/lib/amdgcn amdgcn
  # As in AMD's package, there is no bin/amdclang: the install script makes it.
  package rocm-llvm
  install -D /usr/bin/clang-15 lib/llvm/bin/clang
  ln lib/llvm/bin/clang lib/llvm/bin/amdllvm
  ln -s clang lib/llvm/bin/clang++
  ln -s amdllvm lib/llvm/bin/amdclang
  ln -s amdllvm lib/llvm/bin/amdclang++
  ln -s lib/llvm llvm

  package rocm-core
  stand_in librocm-core 1.0.60303 'int getROCmVersion(unsigned *a, unsigned *b, unsigned *c) { *a = 6; *b = *c = 3; return 0; }'
  mkdir .info
  echo "$release-74" >.info/version
  package rocprofiler-register
  stand_in librocprofiler-register 0.4.0 'int rocprofiler_register_library_api_table() { return 0; }
    const char *rocprofiler_register_error_string(int code) { return "Success"; }'
  package rocm-smi-lib
  stand_in librocm_smi64 7.5.60303 'int rsmi_init(unsigned long flags) { return 0; }
    int rsmi_version_get(unsigned *version) { version[0] = 7; version[1] = 5; version[2] = 0; return 0; }'
  package rccl
  stand_in librccl 1.0.60303 'int ncclGetVersion(int *version) { *version = 22105; return 0; }' \
    "$work"/trees/hip-runtime-amd/opt/*/lib/libamdhip64.so "$work"/trees/rocm-smi-lib/opt/*/lib/librocm_smi64.so
  package rccl-dev
  mkdir -p include/rccl
  cat >include/rccl/rccl.h <<HEADER
#pragma once
#define NCCL_MAJOR 2
#define NCCL_MINOR 21
#define NCCL_PATCH 5
#define NCCL_VERSION_CODE 22105
#ifdef __cplusplus
extern "C" {
#endif
typedef enum { ncclSuccess = 0, ncclUnhandledCudaError, ncclSystemError, ncclInternalError } ncclResult_t;
ncclResult_t ncclGetVersion(int *version);
#ifdef __cplusplus
}
#endif
HEADER
}

# Small packages take the slow compressors, so that one install meets them all.
compressor() {
  case $1 in
    rocm-core) echo gzip ;;
    hip-dev | rocprofiler-register) echo xz ;;
    *) echo zstd ;;
  esac
}

make_apt() {
  local name folder suite
  mkdir -p "$www/apt/$release"
  cd "$www/apt/$release"
  for name in "${names[@]}"; do
    cp -al "$work/trees/$name" "$work/deb"
    mkdir "$work/deb/DEBIAN"
    printf '%s\n' "Package: $name" 'Version: 1.0.60303-74~22.04' 'Architecture: amd64' \
      'Maintainer: nobody <nobody@localhost>' "Description: $name" >"$work/deb/DEBIAN/control"
    folder=pool/main/${name:0:1}/$name
    mkdir -p "$folder"
    dpkg-deb --root-owner-group "-Z$(compressor "$name")" -z1 -b "$work/deb" "$folder" >/dev/null
    rm -r "$work/deb"
  done
  apt-ftparchive --no-md5 --no-sha1 --no-sha512 packages pool | gzip >"$work/Packages.gz"
  for suite in focal jammy noble; do
    install -D -m644 -t "dists/$suite/main/binary-amd64" "$work/Packages.gz"
    apt-ftparchive -o "APT::FTPArchive::Release::Codename=$suite" release "dists/$suite" >"$work/Release"
    mv "$work/Release" "dists/$suite"
    gpg -u pinned@localhost --clearsign -o "dists/$suite/InRelease" "dists/$suite/Release"
  done
}

make_rpm() {
  local name payload
  mkdir -p "$www/el9/$release/main"
  cd "$www/el9/$release/main"
  for name in "${names[@]}"; do
    case $(compressor "$name") in
      gzip) payload=w1.gzdio ;;
      xz) payload=w1.xzdio ;;
      zstd) payload=w1.zstdio ;;
    esac
    cat >"$work/package.spec" <<SPEC
Name: ${name/%-dev/-devel}
Version: 1.0.60303
Release: 74.el9
Summary: $name
License: MIT
Prefix: /opt/rocm-$release
AutoReqProv: no
%description
$name
%install
cp -al $work/trees/$name/opt %{buildroot}
%files
/opt/rocm-$release
SPEC
    rpmbuild -bb --quiet -D "_topdir $work/rpm" -D "_tmppath $work" -D "_rpmdir $PWD" -D "_binary_payload $payload" \
      -D '_build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm' -D '__os_install_post %{nil}' \
      "$work/package.spec"
  done
  rpmsign --addsign -D '_gpg_name pinned@localhost' -D "__gpg $(command -v gpg)" ./*.rpm >/dev/null
  createrepo_c --quiet --no-database .
  gpg -u pinned@localhost -ab repodata/repomd.xml
  ln -s el9 "$www/el8"
  ln -s el9 "$www/zyp"
}

for name in pinned other; do
  gpg -q --batch --passphrase '' --quick-gen-key "$name@localhost" rsa2048 sign never
done
gpg --armor --export pinned@localhost >"$www/rocm.gpg.key"
gpg --export-secret-keys >"$keys/secret"
gpg --with-colons --fingerprint pinned@localhost | awk -F: '$1 == "fpr" { print $10 }' >"$keys/fingerprint"

fill_packages
cd "$work/trees"
names=(*)
make_apt
make_rpm
