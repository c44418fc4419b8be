-- Whether a list has something that another lacks. NULL is an empty list.
CREATE TEMP MACRO exceeds(one, another) AS NOT list_has_all(coalesce(another, []), coalesce(one, []));
