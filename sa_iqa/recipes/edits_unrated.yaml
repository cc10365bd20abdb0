# A judge from real edits with no ratings, as starter-edit was trained. Set data.table, and data.painted to a case folder.
extends: edit_ordinal
data: {kind: unrated}
