"""Play between fights: long jobs, care, a helping hand and spending XP."""
