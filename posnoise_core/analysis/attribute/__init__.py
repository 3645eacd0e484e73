"""Which of several candidates, if any, wrote the questioned text?"""
