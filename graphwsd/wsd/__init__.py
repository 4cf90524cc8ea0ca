"""Disambiguation: training methods, the model folder and the tagger. Arrays in, arrays out."""
