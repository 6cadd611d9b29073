"""Reads a platform's download: who is in it, what each uploaded, and which uploads count."""
