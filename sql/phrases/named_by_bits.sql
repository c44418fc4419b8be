-- Those of `names` whose bit is set, the first name being the lowest bit.
CREATE TEMP MACRO named_by_bits(names, bits) AS list_filter(names, lambda name, position: bits >> (position - 1) & 1 = 1);
