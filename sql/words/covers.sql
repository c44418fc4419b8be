-- Whether a language code takes in another: en covers en, en-US and en-GB.
CREATE TEMP MACRO covers(wanted, code) AS code = wanted OR starts_with(code, wanted || '-');
