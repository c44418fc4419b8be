-- How far a count falls short of what was expected, as a logarithm: 0 where it does not.
CREATE MACRO shortfall(seen, expected) AS least(0, ln((seen + 1) / (expected + 1)));
