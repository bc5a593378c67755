"""Measuring a domain on a corpus: `askaloud bench` and `askaloud compare`.

`corpus` reads the cases, `running` gives each to a worker as a `exam.Exam`, and `saved` keeps the
outcomes as they come. `figures` and `difference` do the counting, and `tables`, `exports` and `report`
present it.
"""
