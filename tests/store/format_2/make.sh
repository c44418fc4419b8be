#!/bin/sh
# How the files here were made: with paranorm 0.2.0 on PATH, in an empty directory, given the path of its db/.
set -eu
paranorm load "$1/sample.en-ja.tsv" "$1/sample-locale"
paranorm mine --lang en --min-confidence 0.5
paranorm block kids --lang en
paranorm add settee sofa --lang en
paranorm match "my son's looking for the bathroom" --to ja
paranorm export --lang en --format compiled --credit "The sample corpus" -o en.rules.json
xz -9e < paranorm.duckdb > database.xz
