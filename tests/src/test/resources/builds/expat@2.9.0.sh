# Debian takes the repository, which has the release in a folder and no configure script.
rm README.md
mv expat release
cp -a release/. .
./buildconf.sh
