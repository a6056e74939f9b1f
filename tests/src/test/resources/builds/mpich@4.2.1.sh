# Yaksa would have hipcc compile 18,720 kernels twice. Without those for nested types, it packs
# such data in a slower way.
cd modules/yaksa
for backend in seq hip; do
  python3 src/backend/$backend/genpup.py --pup-max-nesting=0
done
autoreconf --force --install
