"""What `ladder export` writes for a gradebook or a CI system, and the lists that it reads."""
