"""Does the writer change within a document?"""
