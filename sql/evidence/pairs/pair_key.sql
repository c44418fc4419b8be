-- One number for two wording ids, in either order.
CREATE TEMP MACRO pair_key(wording_id, other_id) AS (least(wording_id, other_id)::BIGINT << 32) + greatest(wording_id, other_id);
