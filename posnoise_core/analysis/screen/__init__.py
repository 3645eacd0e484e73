"""Did each student of a class write their new submission?"""
