"""A person plays a signaling game with a learner."""
