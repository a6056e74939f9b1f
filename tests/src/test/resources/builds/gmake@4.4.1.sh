# Debian leaves the manual out, and configure still wants its Makefile.
mkdir doc
touch doc/Makefile.in
