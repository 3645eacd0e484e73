"""Private: the tagger, POSNoise, TextDistortion and what they leave."""
