"""The pages that people read: the class report, and each student's feedback."""
