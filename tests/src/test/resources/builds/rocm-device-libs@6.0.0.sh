# Debian takes the branch for stock LLVM, which installs into Clang's folder and not the prefix.
sed -i 's|DESTINATION ..CLANG_RESOURCE_DIR./|DESTINATION |' cmake/OCL.cmake
