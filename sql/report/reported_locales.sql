-- One row is a locale of the terms relation, with its totals over all terms, including those that the report omits.
-- Its consistency is the messages with the usual translation, divided by those plus the reported messages.
CREATE TEMP VIEW reported_locales AS
SELECT
    lang,
    count(*) FILTER (is_usual) AS term_count,
    coalesce(sum(message_count) FILTER (is_usual), 0)::BIGINT AS usual_count,
    coalesce(sum(finding_count), 0)::BIGINT AS reported_count,
    coalesce(usual_count / nullif(usual_count + reported_count, 0), 1) AS consistency
FROM terms
GROUP BY lang;
