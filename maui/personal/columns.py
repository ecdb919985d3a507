"""The columns that the stage reads.

They are mostly shares and not counts, so that what is learned from one history holds for another.
"""

from maui.features.family import either, less, more

_HABIT, _LATELY = "you often use it", "you used it lately"
_ALIKE, _BEFORE = "you gave it to similar documents", "others gave it to this document"

COLUMNS = {
    "content_score": more(""),
    "content_share": more(""),
    "stem_score": more(""),
    "in_text": more(""),
    "user_uses": more(_HABIT),
    "user_rate": more(_HABIT),
    "user_recent_rate": more(_LATELY),
    "user_recency": more(_LATELY),
    "user_nearest": more(_ALIKE),
    "user_chance": more(_ALIKE),
    "user_other_form": less(""),
    "user_posts": either(""),
    "user_post_size": either(""),
    "user_reuse": either(""),
    "document_uses": more(_BEFORE),
    "document_share": more(_BEFORE),
    "document_posts": either(""),
    "history_rate": more("it is common in the history"),
    "history_rule": more("in the history, it goes with this document's other tags"),
}
