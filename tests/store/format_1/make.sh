#!/bin/sh
# How the files here were made: with paranorm 0.1.0 on PATH, in an empty folder, given the sample corpus.
set -eu
paranorm load "$1"
paranorm align --samplers 1
paranorm phrases --max-length 3
paranorm paraphrases --lang en --min-score 0.2
paranorm mine --lang en --min-confidence 0.5
paranorm mine --lang ja --min-confidence 0.5
paranorm block kids --lang en
paranorm prefer photo --over picture --lang en
paranorm add settee sofa --lang en
paranorm export --lang en --format compiled --credit "The sample corpus" -o en.rules.json
xz -9e < paranorm.duckdb > database.xz
