"""From one student's files to the answer for each function. It runs none of their code."""
