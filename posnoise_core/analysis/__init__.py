"""The questions that users ask of their texts, with the checks and the evidence."""
