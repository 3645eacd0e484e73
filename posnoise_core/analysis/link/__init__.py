"""Which of some unlabelled texts share a writer?"""
