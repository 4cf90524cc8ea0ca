"""Reading language, for tagging, training and induction alike.

The `reader` cuts bytes into `tokens`, finds them in a `dictionary`, judges `phrases`, and makes `words` of them.
Each word gets its `readings`, which `classes` weighs. The `analyser` adds lemmas where there is no lexicon.
"""
