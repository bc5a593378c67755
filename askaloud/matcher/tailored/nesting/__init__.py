"""Questions inside questions: "the mayor of [the largest town on [the longest road]]".

A substring KCT marks the innermost phrase, the matcher reads it as a question of its own, and one token of
the phrase's class takes its place. What is left then looks like a question with a name in it.
"""
