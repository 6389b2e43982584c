"""Play between fights: long jobs, a helping hand and spending XP."""
