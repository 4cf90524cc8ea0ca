"""A word's vector in its context, from a frozen Hugging Face encoder. Tagging, training and induction share it."""
