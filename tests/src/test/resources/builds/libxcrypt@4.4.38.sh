# Debian takes the repository, which has no configure script.
./autogen.sh
