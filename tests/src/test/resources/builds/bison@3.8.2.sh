# Debian leaves the manual out. The examples that are cut from it must still look up to date.
sed -i -e 's/^INFO_DEPS = .*/INFO_DEPS =/' -e 's/^all-local: .*info.bak$/all-local:/' Makefile.in
touch -d 2000-01-01 doc/bison.texi
