"""What wrong code is worth: its slips are taken out, or else its method is marked."""
