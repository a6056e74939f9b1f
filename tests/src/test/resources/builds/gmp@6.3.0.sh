# Debian leaves the manual out, and configure still wants its Makefile.
mkdir -p doc
echo "all install:" > doc/Makefile.in
