"""The names of the dialogue's forests, and the answers that they give."""

MOVE = "move"  # what the turn does
FRESH, FOLLOW, UNDO, RESTART = "fresh", "follow", "undo", "restart"
VAGUE, ACT, CHAT = "vague", "act", "chat"  # "a bit later" gives no value; the others ask for no rows

MANNER = "manner"  # how a follow-up's conditions join the earlier ones
PLAIN, INSTEAD, WITHIN = "plain", "instead", "within"
ALSO, INCLUDE = "also", "include"  # both add an alternative; only the first may narrow where there is none
WITHOUT, REMOVE = "without", "remove"  # both exclude; the second lifts a condition that is there already

TARGET = "target"  # what is to be shown
SAME, LIST, COUNT, OTHER = "same", "list", "count", "other"

PART = "part"  # what each word of a follow-up is for
CONTENT = "content"  # a piece of a question, which the matcher reads
GLUE = "glue"  # only tells the manner or the target
DROPPED = "dropped"  # names an earlier condition that is to go
THEM, ROW = "them", "row"  # the last answer's rows, or one of them
IT = "it"  # the row that is selected, or else all of them
THERE, PLACE = "there", "place"  # the place last spoken of, with a preposition understood or said
BACK, ALL = "back", "all"  # the way back; no superlative any more
DAY_SHIFTS = {"previous_day": -1, "same_day": 0, "next_day": 1}
MEANS = "="  # begins a part such as "=cheapest": words that the matcher is to read as that one
PARTS = (CONTENT, GLUE, DROPPED, THEM, IT, ROW, THERE, PLACE, BACK, ALL, *DAY_SHIFTS)

# A follow-up's part that begins with MEANS, or else the first of these that it has, or else GLUE. The
# forest for parts calls the words of that part DEVICE, which keeps its labels few.
DEVICE = "device"
DEVICES = (BACK, ALL, DROPPED, ROW, THERE, PLACE, *DAY_SHIFTS)

SLOT = "slot"  # which condition some dropped words name

REPLY = "reply"  # which option a reply to a clarifying question takes
NTH = ("first", "second", "third")
NEITHER, UNCLEAR, NO_REPLY = "neither", "unclear", "none"

DEFAULTS = {MOVE: FOLLOW, MANNER: PLAIN, TARGET: SAME}
CHOICES = {
    MOVE: (FRESH, FOLLOW, UNDO, RESTART, VAGUE, ACT, CHAT),
    MANNER: (PLAIN, INSTEAD, WITHIN, ALSO, INCLUDE, WITHOUT, REMOVE),
    TARGET: (SAME, LIST, COUNT, OTHER),
    REPLY: (*NTH, NEITHER, UNCLEAR, NO_REPLY),
}
