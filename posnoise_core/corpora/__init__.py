"""Cases whose answers are known: the PAN formats, pairing authors, and the corpus builder."""
