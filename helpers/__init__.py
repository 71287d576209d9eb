"""The course's own small library. Import the module you need, and read it too.

Each module holds one lecture's maths, written the way the lecture derives it.
"""
