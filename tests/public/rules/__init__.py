"""The rules of each step: right answers, generated inputs, and how to recognise mistakes."""
