"""The instructor's wing: a class's output folder, from the download to the gradebook.

The modules here keep the folder: its settings, its record of uploads, the decisions and the marks.
"""
