-- One row is a distinct `phrase` of `phrase_list`, with its rank: fewer words, then commoner words, then the alphabet.
CREATE TEMP MACRO key_ranks_of(phrase_list) AS TABLE
SELECT phrase, {word_count: count_if(word <> ''), rarity: coalesce(sum(-ln(frequency)::DECIMAL(6, 3)), 0),
    phrase: phrase} AS rank
FROM (SELECT phrase, unnest(string_split(phrase, ' '))
    AS word FROM (SELECT DISTINCT phrase FROM query_table(phrase_list)))
LEFT JOIN (SELECT word, sum(frequency) AS frequency FROM vocabulary GROUP BY ALL) USING (word)
GROUP BY phrase;
