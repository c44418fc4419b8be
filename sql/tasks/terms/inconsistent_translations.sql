-- One row is a unit whose source text has another translation in its locale. If a fifth of the other locales tell the
-- two messages apart, they have two senses.
CREATE TEMP TABLE inconsistent_translations AS
SELECT pairs.*, round(1 - (coalesce(distinct_count, 0) + 0.5) / (coalesce(locale_count, 0) + 2), 2) AS confidence
FROM differing_translations AS pairs
LEFT JOIN distinctions_of('differing_translations') USING (lang, message_id, other_message_id)
WHERE coalesce(distinct_count, 0) <= 0.2 * coalesce(locale_count, 0);
