#!/usr/bin/env bash
# Makes ../weights.bin again, on Debian 12 with the packages in packages.txt installed.
set -euo pipefail
cd "$(dirname "$0")"

# Symbol fonts, and cuts too thin or too alike to teach anything.
unwanted='D050000L|StandardSymbols|Hairline|Thin|Display-|Lin[A-Za-z]*_(I|K|DR)\.otf'

xargs dpkg -L <packages.txt |
	grep -E '^/usr/share/fonts/.*\.(ttf|otf)$' | grep -vE "$unwanted" | LC_ALL=C sort |
	go run . -o ../weights.bin "$@"
